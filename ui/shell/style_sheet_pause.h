// Takes the application's style sheet off for as long as it lives.
#pragma once

#include <QApplication>

namespace tenon::ui {

/// Under a style sheet, Qt styles a widget anew each time that it or one above it gets a parent. A
/// window that is built without the sheet is styled once, which saves a tenth of the start-up time.
class StyleSheetPause {
public:
    StyleSheetPause() : m_sheet(qApp->styleSheet()) { qApp->setStyleSheet({}); }
    StyleSheetPause(const StyleSheetPause&) = delete;
    StyleSheetPause& operator=(const StyleSheetPause&) = delete;
    ~StyleSheetPause()
    {
        if (qApp->styleSheet().isEmpty()) // else the theme has changed meanwhile
            qApp->setStyleSheet(m_sheet);
    }

private:
    QString m_sheet;
};

} // namespace tenon::ui
