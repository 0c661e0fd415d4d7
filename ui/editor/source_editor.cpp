#include "source_editor.h"

#include "ui/common/highlight.h"
#include "ui/common/icons.h"
#include "ui/common/status.h"
#include "ui/common/text.h"

#include <QKeyEvent>
#include <QTimer>
#include <Qsci/qscicommand.h>
#include <Qsci/qscicommandset.h>

namespace tenon::ui {
namespace {

enum Margin { ProblemMargin, LineMargin, CountMargin, FoldMargin };

/// A severity is the number of its gutter marker, and the offset of its underline from the first.
constexpr int firstUnderline = 8;
constexpr int revealIndicator = 11;
constexpr int countStyle = 30;
constexpr int silentRuleStyle = 31;
constexpr std::size_t largestWrappedText = 1 << 20;
constexpr Severity severities[] = {Severity::Error, Severity::Warning, Severity::Note};

long scintillaColor(const QColor& color)
{
    return color.red() | color.green() << 8 | color.blue() << 16;
}

QByteArray countText(std::uint64_t times)
{
    if (times >= 1'000'000)
        return QByteArray::number(static_cast<qulonglong>(times / 1'000'000)) + "M×";
    return times >= 1000 ? QByteArray::number(static_cast<qulonglong>(times / 1000)) + "k×"
                         : QByteArray::number(static_cast<qulonglong>(times)) + "×";
}

} // namespace

SourceEditor::SourceEditor(std::string name, std::string_view text) : m_name(std::move(name))
{
    setAccessibleName(toQt(m_name));
    setUp();
    applyTheme();
    setEolMode(text.substr(0, text.find('\n')).ends_with('\r') ? EolWindows : EolUnix);
    setWrapMode(text.size() <= largestWrappedText ? WrapWord : WrapNone);
    replaceBytes({}, text);
    send(SCI_EMPTYUNDOBUFFER);
    fitLineNumbers();

    connect(&theme(), &Theme::changed, this, &SourceEditor::applyTheme);
    connect(this, &QsciScintillaBase::SCN_STYLENEEDED, this, &SourceEditor::styleUpTo);
    connect(this, &QsciScintilla::linesChanged, this, &SourceEditor::fitLineNumbers);
    connect(this, &QsciScintilla::textChanged, this, [this] {
        if (!std::exchange(m_editPending, true))
            QTimer::singleShot(0, this, &SourceEditor::announceEdit);
    });
    connect(this, &QsciScintilla::cursorPositionChanged, this, [this] {
        if (cursor() != m_revealedAt)
            unmark(revealIndicator);
        emit cursorMoved();
    });
    connect(this, &QsciScintillaBase::SCN_DWELLSTART, this, [this](int position) {
        if (position >= 0)
            emit pointedAt(static_cast<std::uint32_t>(position));
    });
}

long SourceEditor::send(unsigned int message, long first, long second) const
{
    return SendScintilla(message, static_cast<unsigned long>(first), second);
}

void SourceEditor::setUp()
{
    setFrameShape(QFrame::NoFrame);
    setViewportMargins(0, 4, 0, 0);
    setAutoFillBackground(true);
    setAutoIndent(true);
    setIndentationsUseTabs(false);
    setTabWidth(4);
    setBackspaceUnindents(true);
    setWrapIndentMode(WrapIndentIndented);
    setExtraAscent(2);
    setExtraDescent(1);
    setCaretWidth(2);
    setCaretLineVisible(true);
    setBraceMatching(SloppyBraceMatch);
    send(SCI_SETLEXER, SCLEX_CONTAINER);
    send(SCI_SETMODEVENTMASK, SC_MOD_INSERTTEXT | SC_MOD_DELETETEXT | SC_MOD_CHANGEFOLD);
    send(SCI_SETMOUSEDWELLTIME, 450);
    send(SCI_SETMARGINLEFT, 0, 3);
    send(SCI_SETMARGINRIGHT, 0, 6);
    send(SCI_SETSCROLLWIDTHTRACKING, 1);
    send(SCI_SETPASTECONVERTENDINGS, 1);

    setMarginType(ProblemMargin, SymbolMargin);
    setMarginWidth(ProblemMargin, 18);
    setMarginMarkerMask(ProblemMargin, 0b111);
    setMarginType(LineMargin, NumberMargin);
    setMarginMarkerMask(LineMargin, 0);
    setMarginType(CountMargin, TextMarginRightJustified);
    setMarginWidth(CountMargin, isRules() ? 30 : 8);
    if (isRules())
        setFolding(PlainFoldStyle, FoldMargin);
    send(SCI_MARKERDEFINE, SC_MARKNUM_FOLDER, SC_MARK_ARROW);
    send(SCI_MARKERDEFINE, SC_MARKNUM_FOLDEROPEN, SC_MARK_ARROWDOWN);
    send(SCI_MARKERDEFINE, SC_MARKNUM_FOLDEREND, SC_MARK_ARROW);
    send(SCI_MARKERDEFINE, SC_MARKNUM_FOLDEROPENMID, SC_MARK_ARROWDOWN);

    // These would cut or reorder lines when the user means one of the window's commands.
    for (const char* keys :
         {"Ctrl+/", "Ctrl+T", "Ctrl+L", "Ctrl+U", "Ctrl+Shift+U", "Ctrl+Shift+L"}) {
        if (QsciCommand* command = standardCommands()->boundTo(QKeySequence(keys)[0].toCombined()))
            command->setKey(0);
    }
}

void SourceEditor::applyTheme()
{
    const Colors& look = colors();
    const auto setStyle = [&](int style, const QColor& ink, long hundredthsOfPoints = 0) {
        send(SCI_STYLESETFORE, style, scintillaColor(ink));
        if (hundredthsOfPoints > 0)
            send(SCI_STYLESETSIZEFRACTIONAL, style, hundredthsOfPoints);
    };
    SendScintilla(SCI_STYLESETFONT, STYLE_DEFAULT,
                  qPrintable(QFontInfo(fontOf(TextStyle::Code)).family()));
    setStyle(STYLE_DEFAULT, look.text, 900);
    send(SCI_STYLESETBACK, STYLE_DEFAULT, scintillaColor(look.surface));
    send(SCI_STYLECLEARALL);
    for (int style = 0; style < 2 * syntaxCount; ++style)
        setStyle(style, colorOf(static_cast<Syntax>(style % syntaxCount)));
    setStyle(STYLE_LINENUMBER, look.faint, 800);
    setStyle(countStyle, look.good, 800);
    setStyle(silentRuleStyle, look.warning, 800);
    setMarginsBackgroundColor(look.surface);
    setFoldMarginColors(look.surface, look.surface);
    for (const int marker : {SC_MARKNUM_FOLDER, SC_MARKNUM_FOLDEROPEN, SC_MARKNUM_FOLDEREND,
                             SC_MARKNUM_FOLDEROPENMID}) {
        const bool closed = marker == SC_MARKNUM_FOLDER || marker == SC_MARKNUM_FOLDEREND;
        send(SCI_MARKERSETFORE, marker, scintillaColor(closed ? look.muted : look.outline));
        send(SCI_MARKERSETBACK, marker, scintillaColor(closed ? look.muted : look.outline));
    }
    setCaretForegroundColor(look.accent);
    setCaretLineBackgroundColor(theme().isDark() ? look.hover : look.chrome);
    setSelectionBackgroundColor(look.selection);
    resetSelectionForegroundColor();
    setMatchedBraceBackgroundColor(look.selection);
    setMatchedBraceForegroundColor(look.text);
    setUnmatchedBraceForegroundColor(look.bad);

    for (const Severity severity : severities) {
        const Status status = statusOf(severity);
        const int number = static_cast<int>(severity);
        markerDefine(icon(status.icon, status.tone).pixmap(QSize(14, 14), devicePixelRatioF()),
                     number);
        indicatorDefine(severity == Severity::Note ? DotsIndicator : SquigglePixmapIndicator,
                        firstUnderline + number);
        setIndicatorForegroundColor(look.of(status.tone), firstUnderline + number);
    }
    indicatorDefine(FullBoxIndicator, revealIndicator);
    setIndicatorDrawUnder(true, revealIndicator);
    send(SCI_INDICSETFORE, revealIndicator, scintillaColor(look.accent));
    send(SCI_INDICSETALPHA, revealIndicator, 36);
    send(SCI_INDICSETOUTLINEALPHA, revealIndicator, 0);
}

void SourceEditor::styleUpTo(int end)
{
    auto offset = static_cast<std::uint32_t>(
        send(SCI_POSITIONFROMLINE, send(SCI_LINEFROMPOSITION, send(SCI_GETENDSTYLED))));
    send(SCI_STARTSTYLING, offset);
    const std::string_view text = bytes();
    std::string styles;
    while (offset < std::min<std::size_t>(end, text.size())) {
        const std::string_view line =
            text.substr(offset, std::min(text.find('\n', offset), text.size() - 1) + 1 - offset);
        const std::size_t start = styles.size();
        styles.resize(start + line.size());
        for (const auto& [span, syntax] :
             isRules() ? highlightLine(line) : std::vector<Highlight>()) {
            std::fill_n(&styles[start + span.begin], span.end - span.begin,
                        static_cast<char>(syntax));
            // A change of style keeps the font from joining `<-` or `!=` into one sign.
            if (span.end - span.begin == 2
                && std::ispunct(static_cast<unsigned char>(line[span.begin + 1])))
                styles[start + span.begin + 1] += syntaxCount;
        }
        offset += line.size();
    }
    SendScintilla(SCI_SETSTYLINGEX, styles.size(), styles.data());
}

std::string_view SourceEditor::bytes() const
{
    return {static_cast<const char*>(SendScintillaPtrResult(SCI_GETCHARACTERPOINTER)),
            static_cast<std::size_t>(length())};
}

void SourceEditor::replaceBytes(Span span, std::string_view text)
{
    send(SCI_SETTARGETRANGE, span.begin, span.end);
    SendScintilla(SCI_REPLACETARGET, text.size(), text.empty() ? "" : text.data());
}

void SourceEditor::applyEdits(const std::vector<Edit>& edits)
{
    std::vector<Edit> backwards(edits.rbegin(), edits.rend());
    std::ranges::sort(backwards, std::greater(), &Edit::span);
    beginUndoAction();
    for (const Edit& edit : backwards) {
        QByteArray text = QByteArray::fromStdString(edit.text);
        if (eolMode() == EolWindows && !text.contains('\r')
            && (edit.span.begin == 0 || bytes()[edit.span.begin - 1] != '\r'))
            text.replace("\n", "\r\n");
        replaceBytes(edit.span, text.toStdString());
    }
    endUndoAction();
    announceEdit();
}

void SourceEditor::replaceText(std::string_view text, Way way)
{
    if (m_editPending || text == bytes())
        return;
    int line = 0;
    int index = 0;
    getCursorPosition(&line, &index);
    const int top = firstVisibleLine();
    if (way != Way::Edit)
        send(way == Way::Undo ? SCI_UNDO : SCI_REDO);
    if (text != bytes()) {
        const Edit edit = differenceBetween(bytes(), text);
        beginUndoAction();
        replaceBytes(edit.span, edit.text);
        endUndoAction();
    }
    m_editPending = false; // whoever gave the text knows it
    const auto lineStart =
        static_cast<std::uint32_t>(send(SCI_POSITIONFROMLINE, std::min(line, lines() - 1)));
    const auto sameColumn =
        static_cast<std::uint32_t>(send(SCI_POSITIONRELATIVE, lineStart, index));
    send(SCI_SETEMPTYSELECTION, std::clamp(sameColumn, lineStart, lineAt(lineStart).end));
    setFirstVisibleLine(top);
}

void SourceEditor::toggleComment()
{
    const long first = send(SCI_LINEFROMPOSITION, send(SCI_GETSELECTIONSTART));
    const long last = std::max(first, send(SCI_LINEFROMPOSITION, send(SCI_GETSELECTIONEND) - 1));
    std::vector<Edit> adding;
    std::vector<Edit> removing;
    for (long line = first; line <= last; ++line) {
        const auto start = static_cast<std::uint32_t>(send(SCI_GETLINEINDENTPOSITION, line));
        const std::string_view rest = bytes().substr(start, lineAt(start).end - start);
        if (!rest.empty())
            adding.push_back({{start, start}, "// "});
        if (rest.starts_with("//"))
            removing.push_back({{start, start + (rest.starts_with("// ") ? 3 : 2)}, ""});
    }
    applyEdits(removing.size() == adding.size() ? removing : adding);
}

void SourceEditor::announceEdit()
{
    if (std::exchange(m_editPending, false))
        emit edited();
}

std::uint32_t SourceEditor::cursor() const
{
    return static_cast<std::uint32_t>(send(SCI_GETCURRENTPOS));
}

void SourceEditor::setCursorOffset(std::uint32_t offset)
{
    send(SCI_GOTOPOS, offset);
    send(SCI_CHOOSECARETX);
}

void SourceEditor::reveal(Span span)
{
    const long line = send(SCI_LINEFROMPOSITION, span.begin);
    send(SCI_ENSUREVISIBLE, line);
    const long shownAs = send(SCI_VISIBLEFROMDOCLINE, line);
    const long room = send(SCI_LINESONSCREEN);
    if (shownAs < firstVisibleLine() || shownAs + 3 > firstVisibleLine() + room)
        setFirstVisibleLine(static_cast<int>(std::max(0L, shownAs - room / 3)));
    m_revealedAt = span.begin;
    setCursorOffset(span.begin);
    unmark(revealIndicator);
    mark(revealIndicator, span);
}

void SourceEditor::goToLine(int line)
{
    const auto start =
        static_cast<std::uint32_t>(send(SCI_POSITIONFROMLINE, std::clamp(line, 1, lines()) - 1));
    reveal({start, start});
    setFocus();
}

Span SourceEditor::lineAt(std::uint32_t offset) const
{
    const long line = send(SCI_LINEFROMPOSITION, offset);
    return {static_cast<std::uint32_t>(send(SCI_POSITIONFROMLINE, line)),
            static_cast<std::uint32_t>(send(SCI_GETLINEENDPOSITION, line))};
}

QPoint SourceEditor::pointAt(std::uint32_t offset) const
{
    return {static_cast<int>(send(SCI_POINTXFROMPOSITION, 0, offset)),
            static_cast<int>(send(SCI_POINTYFROMPOSITION, 0, offset)) + textHeight(0)};
}

void SourceEditor::mark(int indicator, Span span)
{
    send(SCI_SETINDICATORCURRENT, indicator);
    send(SCI_INDICATORFILLRANGE, span.begin, span.end - span.begin);
}

void SourceEditor::unmark(int indicator)
{
    send(SCI_SETINDICATORCURRENT, indicator);
    send(SCI_INDICATORCLEARRANGE, 0, length());
}

void SourceEditor::showDiagnostics(const Diagnostics& diagnostics)
{
    for (const Severity severity : severities) {
        unmark(firstUnderline + static_cast<int>(severity));
        markerDeleteAll(static_cast<int>(severity));
    }
    for (const Diagnostic& diagnostic : diagnostics) {
        Span span = diagnostic.place.span;
        if (span.begin == span.end) // something is missing here
            span.begin = static_cast<std::uint32_t>(send(SCI_POSITIONBEFORE, span.begin));
        const auto line = static_cast<int>(send(SCI_LINEFROMPOSITION, span.begin));
        mark(firstUnderline + static_cast<int>(diagnostic.severity), span);
        if ((markersAtLine(line) & 0b111) == 0)
            markerAdd(line, static_cast<int>(diagnostic.severity));
    }
}

void SourceEditor::showCounts(const std::vector<Count>& counts)
{
    std::map<long, std::uint64_t> byLine;
    for (const Count& count : counts)
        byLine[send(SCI_LINEFROMPOSITION, count.offset)] += count.times;
    send(SCI_MARGINTEXTCLEARALL);
    for (const auto& [line, times] : byLine) {
        SendScintilla(SCI_MARGINSETTEXT, static_cast<unsigned long>(line),
                      countText(times).constData());
        send(SCI_MARGINSETSTYLE, line, times > 0 ? countStyle : silentRuleStyle);
    }
}

QString SourceEditor::countAt(std::uint32_t offset) const
{
    const long line = send(SCI_LINEFROMPOSITION, offset);
    QByteArray text(send(SCI_MARGINGETTEXT, line), '\0');
    SendScintilla(SCI_MARGINGETTEXT, static_cast<unsigned long>(line),
                  static_cast<void*>(text.data()));
    return QString::fromUtf8(text);
}

void SourceEditor::setFolds(const std::vector<Span>& folds)
{
    std::vector<long> levels(lines(), SC_FOLDLEVELBASE);
    for (const Span fold : folds) {
        const long first = send(SCI_LINEFROMPOSITION, fold.begin);
        const long last = send(SCI_LINEFROMPOSITION, fold.end - 1);
        levels[first] |= last > first ? SC_FOLDLEVELHEADERFLAG : 0;
        for (long line = first + 1; line <= last; ++line)
            ++levels[line];
    }
    for (long line = 0; line < std::ssize(levels); ++line) {
        if (send(SCI_GETFOLDLEVEL, line) != levels[line])
            send(SCI_SETFOLDLEVEL, line, levels[line]);
    }
}

void SourceEditor::fitLineNumbers()
{
    setMarginWidth(LineMargin, static_cast<int>(SendScintilla(
                                   SCI_TEXTWIDTH, STYLE_LINENUMBER,
                                   QByteArray::number(std::max(lines(), 100)).constData()))
                                   + 5);
}

void SourceEditor::keyPressEvent(QKeyEvent* event)
{
    if (std::ranges::any_of(m_keyHandlers, [&](const auto& handler) { return handler(*event); }))
        return;
    QsciScintilla::keyPressEvent(event);
    if (m_editPending) {
        announceEdit();
        emit typed(event->text());
    }
}

void SourceEditor::mouseReleaseEvent(QMouseEvent* event)
{
    QsciScintilla::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton && event->modifiers() == Qt::ControlModifier)
        emit controlClicked(static_cast<std::uint32_t>(
            send(SCI_POSITIONFROMPOINT, event->pos().x(), event->pos().y())));
}

void SourceEditor::contextMenuEvent(QContextMenuEvent* event)
{
    if (event->reason() == QContextMenuEvent::Mouse && !hasSelectedText())
        setCursorOffset(static_cast<std::uint32_t>(
            send(SCI_POSITIONFROMPOINT, event->pos().x(), event->pos().y())));
    emit menuRequested(event->globalPos());
}

void SourceEditor::focusOutEvent(QFocusEvent* event)
{
    QsciScintilla::focusOutEvent(event);
    emit focusLost();
}

Edit differenceBetween(std::string_view before, std::string_view after)
{
    const auto start =
        static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    before.remove_prefix(start);
    after.remove_prefix(start);
    const auto alike = static_cast<std::size_t>(
        std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first
        - before.rbegin());
    return {{static_cast<std::uint32_t>(start),
             static_cast<std::uint32_t>(start + before.size() - alike)},
            std::string(after.substr(0, after.size() - alike))};
}

} // namespace tenon::ui
