#include "mapping_dialog.h"

#include "ui/common/text.h"

#include <QComboBox>
#include <QGridLayout>
#include <QHeaderView>
#include <QTableWidget>

namespace tenon::ui {

MappingDialog::MappingDialog(Context& context, std::string table, QWidget* parent)
    : QDialog(parent),
      m_context(context),
      m_table(std::move(table)),
      m_mapping(mappingsOf(context.workspace().manifest()).value_or(TableMappings())[m_table]),
      m_columns(new QTableWidget(0, 4)),
      m_problems(new Banner)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Columns of %1").arg(toQt(m_table)));
    m_columns->setAccessibleName(tr("Columns of the table"));
    m_columns->setHorizontalHeaderLabels(
        {tr("Heading"), tr("Means"), tr("Read as"), tr("First values, as the rules get them")});
    m_columns->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_columns->horizontalHeader()->setStretchLastSection(true);
    m_columns->horizontalHeader()->setDefaultSectionSize(165);
    m_columns->verticalHeader()->hide();
    m_columns->verticalHeader()->setDefaultSectionSize(34);
    m_columns->setShowGrid(false);
    m_columns->setWordWrap(false);
    m_columns->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_columns->setSelectionMode(QAbstractItemView::NoSelection);
    m_columns->setTabKeyNavigation(false);

    QPushButton* keep = makeButton(tr("Save mapping"), ButtonKind::Primary, {}, [this] { save(); });
    setLayout(column(
        {makeParagraph(windowTitle(), TextStyle::Heading), makeSettings(), Grow{m_columns},
         m_problems,
         row({Stretch{}, makeButton(tr("Cancel"), ButtonKind::Normal, {}, [this] { reject(); }),
              keep})},
        20, 12));
    keep->setDefault(true);
    resize(900, 620);
    preview();
}

QLayout* MappingDialog::makeSettings()
{
    auto* grid = new QGridLayout;
    const auto add = [grid](const QString& name, QWidget* field) {
        const int place = grid->count() / 2;
        field->setAccessibleName(name);
        grid->addWidget(makeLabel(name, TextStyle::Small), place / 4 * 2, place % 4);
        grid->addWidget(field, place / 4 * 2 + 1, place % 4);
        grid->setColumnStretch(place % 4, 1);
    };
    const auto addText = [&](const QString& name, std::string& text) {
        auto* field = new QLineEdit(toQt(text));
        field->setPlaceholderText(tr("Automatic"));
        connect(field, &QLineEdit::textEdited, this, [this, &text](const QString& typed) {
            text = typed.trimmed().toStdString();
            preview();
        });
        add(name, field);
    };
    const auto addChoice = [&](const QString& name, const QStringList& choices, int current,
                               const std::function<void(int)>& choose) {
        auto* box = new QComboBox;
        box->addItems(choices);
        box->setCurrentIndex(current);
        connect(box, &QComboBox::currentIndexChanged, this, [this, choose](int index) {
            choose(index);
            preview();
        });
        add(name, box);
    };

    addText(tr("Class of a row"), m_mapping.className);
    addChoice(tr("Numbers"), {tr("As the cells show"), "1,234.50", "1.234,50"},
              static_cast<int>(m_mapping.decimalMark),
              [this](int index) { m_mapping.decimalMark = static_cast<Custom>(index); });
    addChoice(tr("Dates"), {tr("As the cells show"), tr("Day first"), tr("Month first")},
              static_cast<int>(m_mapping.dateOrder),
              [this](int index) { m_mapping.dateOrder = static_cast<Custom>(index); });
    addText(tr("Sheet"), m_mapping.sheet);

    QStringList tables{tr("None")};
    for (const std::string& table : m_context.workspace().tables()) {
        if (table != m_table)
            tables << toQt(table);
    }
    if (tables.size() > 1) {
        addChoice(tr("Line items"), tables,
                  std::max(0, static_cast<int>(tables.indexOf(toQt(m_mapping.items.table)))),
                  [this, tables](int index) {
                      m_mapping.items.table = index > 0 ? tables[index].toStdString() : "";
                  });
        addText(tr("Class of an item"), m_mapping.items.className);
        addText(tr("Column with the case's id"), m_mapping.items.link);
    }
    return grid;
}

void MappingDialog::preview()
{
    m_reading.start(
        [workspace = m_context.workspace(), table = m_table, mapping = m_mapping](
            const std::stop_token& stop) { return previewOf(workspace, table, mapping, stop); },
        [this](const Result<TablePreview>& preview) { display(preview); });
}

void MappingDialog::display(const Result<TablePreview>& preview)
{
    if (!preview)
        return m_problems->showMessage(Tone::Bad, toQt(preview.error().message));
    // The choices stay as they are where they can, since one of them may have the focus.
    m_columns->setRowCount(static_cast<int>(preview->columns.size()));
    for (int index = 0; index < m_columns->rowCount(); ++index) {
        const ColumnPreview& own = preview->columns[static_cast<std::size_t>(index)];
        if (m_columns->item(index, 0) == nullptr
            || m_columns->item(index, 0)->text() != toQt(own.heading))
            m_columns->setCellWidget(index, 1, makeMeaningChoice(*preview, own));
        m_columns->setItem(index, 0, new QTableWidgetItem(toQt(own.heading)));
        m_columns->setItem(index, 2, new QTableWidgetItem(toQt(own.kind)));
        m_columns->setItem(index, 3, new QTableWidgetItem(oneLine(toQt(own.examples))));
    }

    QStringList messages;
    for (const Diagnostic& problem :
         std::span(preview->problems).first(std::min<std::size_t>(preview->problems.size(), 3)))
        messages << toQt(problem.message);
    if (messages.isEmpty())
        m_problems->showMessage(Tone::Good,
                                tr("%1 read without a problem.")
                                    .arg(counted(static_cast<qint64>(preview->rows), "row")));
    else
        m_problems->showMessage(hasErrors(preview->problems) ? Tone::Bad : Tone::Warning,
                                messages.join('\n'));
}

QComboBox* MappingDialog::makeMeaningChoice(const TablePreview& preview,
                                            const ColumnPreview& column)
{
    auto* box = new QComboBox;
    box->setAccessibleName(tr("Meaning of %1").arg(toQt(column.heading)));
    box->addItem(tr("Left out"), QString());
    for (const std::string& meaning : preview.meanings)
        box->addItem(toQt(meaning), toQt(meaning));
    box->setCurrentIndex(std::max(box->findData(toQt(column.meaning)), 0));
    connect(box, &QComboBox::activated, this, [this, box, heading = column.heading] {
        m_mapping.columns[heading] = box->currentData().toString().toStdString();
        this->preview();
    });
    return box;
}

void MappingDialog::save()
{
    if (const auto saved = saveMapping(m_context.workspace(), m_table, m_mapping); !saved)
        return m_problems->showMessage(Tone::Bad, toQt(saved.error().message));
    m_context.reload();
    accept();
}

} // namespace tenon::ui
