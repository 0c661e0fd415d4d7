#include "test_results_view.h"

#include "engine/cases/suite.h"
#include "ui/common/gravest.h"
#include "ui/common/text.h"
#include "ui/run/answers_view.h"

namespace tenon::ui {
namespace {

Row failingRow(const CaseSet& table, const DecidedBlock& block, std::size_t row)
{
    const std::string id = block.cases->id(row);
    const auto unread = block.failures.find(row);
    const std::string why = unread != block.failures.end()
                                ? unread->second.message
                                : mismatchText(block[row], block.cases->layout().question);
    return {{Cell::badge({QObject::tr("fails"), Tone::Bad, "close"}),
             {.text = toQt(id), .look = Cell::Look::Strong, .detail = toQt(why)}},
            ToCase{table.name, id},
            toQt(id)};
}

/// Only the rows that fail are listed, since a table may have a million.
Row tableRows(const CaseSet& table)
{
    constexpr std::size_t mostRows = 100;
    Row group{.link = ToCase{table.name}};
    std::uint64_t failing = 0;
    for (const DecidedBlock& block : table.blocks) {
        for (std::size_t row = 0; row < block.size(); ++row) {
            const Standing standing = block[row].standing;
            if (standing != Standing::Agrees && standing != Standing::Decided
                && ++failing <= mostRows)
                group.children.push_back(failingRow(table, block, row));
        }
    }
    if (failing > mostRows)
        group.children.push_back(moreRow(failing - mostRows, QObject::tr("Look under Cases.")));
    const std::uint64_t passed = table.totals[Standing::Agrees];
    group.cells = {{.text = toQt(table.name),
                    .look = Cell::Look::Strong,
                    .icon = failing > 0 ? "false" : "true",
                    .tone = failing > 0 ? Tone::Bad : Tone::Good,
                    .detail = QObject::tr("%1 of %2 pass").arg(passed).arg(passed + failing)}};
    return group;
}

Rows suiteRows(const Checked<Suite>& suite)
{
    if (!suite)
        return {failureRow(QObject::tr("The rules do not load"), gravestOf(suite.error()))};
    Rows rows;
    for (const CaseSet& set : suite->sets) {
        if (hasErrors(set.problems))
            rows.push_back(failureRow(toQt(set.name), gravestOf(set.problems)));
        else if (!set.layout)
            rows.push_back(expectationRows(toQt(set.name), set.expectations, set.session));
        else if (set.layout->expectsAnything())
            rows.push_back(tableRows(set));
    }
    return rows;
}

} // namespace

TestResultsView::TestResultsView(Context& context)
    : ResultList(context, tr("Test results")), m_lastThatRan(context.workspace())
{
    list().setEmptyText("case", tr("No tests yet"),
                        tr("Put facts and  expect  lines into cases/NAME.test.fx, or add a table "
                           "with an  expect  column. They are checked here as you type."));
}

// Half a rule must not wipe the results that the author is working from.
void TestResultsView::refresh()
{
    const Evaluation& evaluation = context().evaluation();
    if (evaluation.errors.empty() && evaluation.revision == context().workspace().revision())
        m_lastThatRan = context().workspace();
    ResultList::refresh();
}

ResultList::Maker TestResultsView::maker(const SessionPtr&) const
{
    return [workspace = m_lastThatRan](const std::stop_token& stop) {
        return Listing{suiteRows(runCases(workspace, {.onlyTests = true}, stop)), {"", ""}};
    };
}

} // namespace tenon::ui
