#include "document_view.h"

#include "text.h"

#include <QKeyEvent>
#include <QScrollBar>
#include <QTextBlock>

#include <algorithm>

namespace tenon::ui {

DocumentView::DocumentView(const QString& accessibleName)
{
    setAccessibleName(accessibleName);
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    connect(&theme(), &Theme::changed, this, &DocumentView::paintMarks);
}

void DocumentView::setDocumentText(std::string text)
{
    if (text == m_text)
        return;
    m_text = std::move(text);
    m_quote.reset();
    m_tints.clear();
    m_offsets.clear();

    QString shown;
    std::uint32_t offset = 0;
    int page = 1;
    const auto add = [&](const QString& piece) {
        shown += piece;
        m_offsets.resize(shown.size(), offset);
    };
    // A leading mark is kept by toUcs4 only if something stands before it.
    for (const char32_t character : toQt(' ' + m_text).toUcs4().mid(1)) {
        if (character == '\f')
            add(tr("\n— page %1 —\n").arg(++page));
        else if (character != '\r')
            add(QString::fromUcs4(&character, 1));
        offset += 1 + (character > 0x7f) + (character > 0x7ff) + (character > 0xffff);
    }
    m_offsets.push_back(offset);

    setExtraSelections({});
    setPlainText(shown);
    document()->setDocumentMargin(12);
    QTextCursor all(document());
    all.select(QTextCursor::Document);
    QTextBlockFormat airy;
    airy.setLineHeight(4, QTextBlockFormat::LineDistanceHeight);
    all.mergeBlockFormat(airy);
}

void DocumentView::highlight(std::optional<Span> quote)
{
    m_quote = quote;
    paintMarks();
    revealQuote();
}

QString DocumentView::highlightedText() const
{
    if (!m_quote)
        return {};
    return cursorOver(*m_quote).selectedText().replace(QChar::ParagraphSeparator, '\n');
}

void DocumentView::setTints(std::vector<Tint> tints)
{
    m_tints = std::move(tints);
    paintMarks();
}

QTextCursor DocumentView::cursorOver(Span span) const
{
    const auto position = [&](std::uint32_t offset) {
        const auto found = std::ranges::lower_bound(m_offsets, offset) - m_offsets.begin();
        return std::min(static_cast<int>(found), document()->characterCount() - 1);
    };
    QTextCursor cursor(document());
    cursor.setPosition(position(span.begin));
    cursor.setPosition(position(span.end), QTextCursor::KeepAnchor);
    return cursor;
}

void DocumentView::paintMarks()
{
    QList<ExtraSelection> marks;
    const auto mark = [&](Span span, const QColor& ground) {
        marks.append({cursorOver(span), {}});
        marks.back().format.setBackground(ground);
    };
    for (const Tint& tint : m_tints)
        mark(tint.span, colors().behind(tint.tone));
    if (m_quote)
        mark(*m_quote, colors().marker);
    setExtraSelections(marks);
}

void DocumentView::revealQuote()
{
    if (!m_quote)
        return;
    setTextCursor(cursorOver({m_quote->begin, m_quote->begin}));
    QScrollBar* bar = verticalScrollBar();
    bar->setValue(bar->value() + cursorRect().top() - viewport()->height() / 3);
}

void DocumentView::chooseAtCursor()
{
    const auto position = static_cast<std::size_t>(textCursor().position());
    if (!textCursor().hasSelection() && position < m_offsets.size())
        emit chosen(m_offsets[position]);
}

void DocumentView::mouseReleaseEvent(QMouseEvent* event)
{
    QTextEdit::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton)
        chooseAtCursor();
}

void DocumentView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        chooseAtCursor();
    else
        QTextEdit::keyPressEvent(event);
}

void DocumentView::resizeEvent(QResizeEvent* event)
{
    QTextEdit::resizeEvent(event);
    revealQuote();
}

} // namespace tenon::ui
