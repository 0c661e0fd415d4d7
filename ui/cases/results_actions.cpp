// The members of `ResultsPage` that act on what it shows.
#include "engine/system/files.h"
#include "mapping_dialog.h"
#include "results_page.h"
#include "ui/common/text.h"
#include "ui/impact/case_links.h"

#include <QAction>
#include <QComboBox>
#include <QFileDialog>
#include <QTableView>

namespace tenon::ui {

std::optional<Entry> ResultsPage::currentEntry() const
{
    const QModelIndex index = m_grid->currentIndex();
    return index.isValid() ? std::optional(m_model.entries()[static_cast<std::size_t>(index.row())])
                           : std::nullopt;
}

void ResultsPage::updateActions()
{
    const auto entry = currentEntry();
    m_keep->setEnabled(entry && m_model.suite()->sets[entry->set].layout
                       && standingOf(*m_model.suite(), *entry) != Standing::Failed);
    m_map->setEnabled(m_suite && !caseTablesOf(context().workspace()).empty());
    m_export->setEnabled(!m_model.entries().empty());
}

void ResultsPage::prove(const QModelIndex& index)
{
    const Entry entry = m_model.entries()[static_cast<std::size_t>(index.row())];
    const CaseSet& set = m_model.suite()->sets[entry.set];
    if (!set.layout)
        return context().follow(ToGoal{set.expectations[entry.index].goal, {}, set.session});
    if (const auto& failures = set.blocks[entry.block].failures; failures.contains(entry.index))
        return context().report(failures.at(entry.index));

    // A click on the expected value asks why that is not the answer.
    m_proving.start(
        [suite = m_model.suite(), entry,
         ofExpected = index.column() == GridModel::Expected](const std::stop_token& stop) {
            const DecidedBlock& block = suite->sets[entry.set].blocks[entry.block];
            const RowResult& result = block[entry.index];
            const std::vector<Element>& asked = block.cases->layout().question.asked;
            const std::size_t slot = result.tellingSlot();
            std::optional<Value> value;
            if (ofExpected && !result.meets(slot) && !result.expected[slot]->empty())
                value = result.expected[slot]->front();
            return sessionOfRow(*suite->sets[entry.set].session, *block.cases, entry.index, stop)
                .map([&](Session session) {
                    return linkToAnswer(
                        std::make_shared<Session>(std::move(session)),
                        block.cases->subject(entry.index),
                        asked.empty() ? Element::ofClass(block.cases->layout().question.className)
                                      : asked[slot],
                        value);
                });
        },
        [this](const Result<Link>& link) {
            link ? context().follow(*link) : context().report(link.error());
        });
}

void ResultsPage::keepRow()
{
    const Entry entry = *currentEntry();
    const DecidedBlock& block = m_model.suite()->sets[entry.set].blocks[entry.block];
    if (const auto text = caseTextOf(block, entry.index))
        keepAsCase(context(), block.cases->id(entry.index), *text);
    else
        context().report(text.error());
}

void ResultsPage::exportRows()
{
    const QString file = QFileDialog::getSaveFileName(
        this, tr("Export the rows shown"), "results.csv", tr("Tables (*.csv *.tsv *.jsonl)"));
    if (file.isEmpty())
        return;
    m_writing.start(
        [suite = m_model.suite(), entries = m_model.entries(), file](const std::stop_token& stop) {
            return exportEntries(*suite, entries, toPath(file), stop);
        },
        [this, file](const Result<>& written) {
            written ? context().notify(tr("Exported to %1").arg(file))
                    : context().report(written.error());
        });
}

void ResultsPage::addTable()
{
    if (!context().workspace().isFolder())
        return context().report(environmentError(
            "no-workspace",
            "loose files have no folder for tables; make a workspace, or use 'tenon batch'"));
    const QString file = QFileDialog::getOpenFileName(this, tr("Add a table of cases"), {},
                                                      tr("Tables (*.csv *.tsv *.jsonl *.xlsx)"));
    if (file.isEmpty())
        return;
    const std::string name = "cases/" + toPath(file).filename().string();
    m_writing.start(
        [from = toPath(file), to = context().workspace().pathOf(name)](const std::stop_token&) {
            std::error_code missing;
            if (std::filesystem::equivalent(from, to, missing))
                return Result<>();
            return readBytes(from).and_then(
                [&](const std::string& bytes) { return writeFile(to, bytes, {.replace = false}); });
        },
        [this, name](const Result<>& copied) {
            if (!copied)
                return context().report(copied.error());
            m_wanted = {name};
            context().reload();
            (new MappingDialog(context(), name, this))->open();
        });
}

void ResultsPage::mapColumns()
{
    const std::vector<std::string> tables = caseTablesOf(context().workspace());
    const std::string chosen = m_files->currentData().toString().toStdString();
    if (!tables.empty())
        (new MappingDialog(context(),
                           std::ranges::count(tables, chosen) > 0 ? chosen : tables.front(), this))
            ->open();
}

} // namespace tenon::ui
