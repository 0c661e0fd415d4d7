// Previews how a table is read, and saves what its columns mean in the manifest.
#pragma once

#include "engine/cases/table_preview.h"
#include "ui/common/context.h"
#include "ui/common/status.h"

#include <QDialog>

class QComboBox;
class QTableWidget;

namespace tenon::ui {

/// Deletes itself when it is closed.
class MappingDialog : public QDialog {
    Q_OBJECT

public:
    MappingDialog(Context& context, std::string table, QWidget* parent);

private:
    QLayout* makeSettings();
    void preview();
    void display(const Result<TablePreview>& preview);
    QComboBox* makeMeaningChoice(const TablePreview& preview, const ColumnPreview& column);
    void save();

    Context& m_context;
    std::string m_table;
    TableMapping m_mapping;
    QTableWidget* m_columns;
    Banner* m_problems;
    Job m_reading;
};

} // namespace tenon::ui
