#include "find_bar.h"

#include "ui/common/text.h"
#include "ui/common/widgets.h"

#include <QKeyEvent>

namespace tenon::ui {

FindBar::FindBar()
    : m_field(makeSearchField(tr("Find in this file"))), m_matches(makeLabel({}, TextStyle::Small))
{
    setLayout(column({makeBar(row(
        {Grow{m_field}, m_matches,
         makeToolButton("chevron-up", tr("Previous match"), [this] { findMatch(Step::Previous); }),
         makeToolButton("chevron-down", tr("Next match"), [this] { findMatch(Step::Next); }),
         makeToolButton("close", tr("Close the search"), [this] { leave(); })},
        0, 4))}));
    connect(m_field, &QLineEdit::textEdited, this, [this] { findMatch(Step::Here); });
    hide();
}

void FindBar::open(SourceEditor* editor)
{
    m_editor = editor;
    if (editor->hasSelectedText())
        m_field->setText(editor->selectedText().section('\n', 0, 0));
    show();
    m_field->selectAll();
    m_field->setFocus();
}

void FindBar::findMatch(Step step)
{
    const QString wanted = m_field->text();
    m_matches->setText(
        wanted.isEmpty() || !m_editor
            ? QString()
            : counted(m_editor->text().count(wanted, Qt::CaseInsensitive), "match", "matches"));
    if (m_matches->text().isEmpty())
        return;
    int line = -1; // from the cursor, which is at the end of the last match
    int index = -1;
    if (int lastLine = 0, lastIndex = 0; step != Step::Next)
        m_editor->getSelection(&line, &index, &lastLine, &lastIndex);
    m_editor->findFirst(wanted, false, false, false, true, step != Step::Previous, line, index);
}

void FindBar::leave()
{
    hide();
    if (m_editor)
        m_editor->setFocus();
}

void FindBar::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        leave();
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        findMatch(event->modifiers() & Qt::ShiftModifier ? Step::Previous : Step::Next);
    else
        QFrame::keyPressEvent(event);
}

} // namespace tenon::ui
