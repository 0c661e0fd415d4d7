#include "conversation_view.h"

#include "result_list.h"
#include "ui/common/text.h"

#include <QScrollBar>

namespace tenon::ui {

ConversationView::ConversationView(Context& context, LiveRun& run)
    : View(context),
      m_run(run),
      m_pages(new QStackedWidget),
      m_turns(column({}, 0, 6)),
      m_question(makeParagraph({}, TextStyle::Strong)),
      m_answer(new QLineEdit),
      m_form(makeForm())
{
    QScrollArea* history = makeScrolling(column({Stretch{}, m_turns}, 10));
    history->setAccessibleName(tr("Turns"));
    QScrollBar* bar = history->verticalScrollBar();
    connect(bar, &QScrollBar::rangeChanged, bar, [bar] { bar->setValue(bar->maximum()); });
    m_pages->addWidget(
        new EmptyState("chat", tr("No dialogue"),
                       tr("When a rule uses  _say  or  _ask,  the exchange appears here.")));
    m_pages->addWidget(history);
    m_pages->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setLayout(column({Grow{m_pages}, m_form}, 0, 0));
    setFocusProxy(m_answer);
    m_form->hide();

    connect(&run, &LiveRun::started, this, [this] {
        m_job.cancel();
        showTurns({});
    });
    connect(&run, &LiveRun::told, this, [this](const QString& text) { addTurn({false, text}); });
    connect(&run, &LiveRun::asked, this, &ConversationView::ask);
    connect(&run, &LiveRun::finished, m_form, &QWidget::hide);
    refreshOn(&Context::evaluated);
}

QWidget* ConversationView::makeForm()
{
    m_answer->setAccessibleName(tr("Your answer"));
    m_answer->setPlaceholderText(tr("Your answer"));
    QPushButton* send = makeButton(tr("Send"), ButtonKind::Primary, "send",
                                   [this] { reply(m_answer->text().trimmed()); });
    send->setEnabled(false);
    connect(m_answer, &QLineEdit::textChanged, send,
            [send](const QString& text) { send->setEnabled(!text.trimmed().isEmpty()); });
    connect(m_answer, &QLineEdit::returnPressed, send, &QPushButton::click);
    QPushButton* skip =
        makeButton(tr("Do not answer"), ButtonKind::Normal, {}, [this] { reply({}); });
    skip->setToolTip(tr("The call fails, and the rules decide what follows."));
    return makeSidePanel(column({row({new IconLabel("unknown", Tone::Accent), Grow{m_question}}),
                                 row({Grow{m_answer}, skip, send})},
                                10));
}

void ConversationView::refresh()
{
    if (m_run.isRunning() || !context().session())
        return;
    m_job.start(
        [session = context().session()](const std::stop_token&) { return turnsOf(*session); },
        [this](const std::vector<Turn>& turns) { showTurns(turns); });
}

std::vector<ConversationView::Turn> ConversationView::turnsOf(const Session& session)
{
    std::vector<Turn> turns;
    for (const Exchange& exchange : readTimeline(session).exchanges) {
        if (!exchange.receipt || !exchange.receipt->outcome)
            continue;
        const Fields& results = exchange.receipt->outcome->results;
        const std::string& tool = exchange.request.tool;
        if (const Value* said = exchange.request.find("text"); said && tool == "_say")
            turns.push_back({false, displayText(*said)});
        const auto question =
            results.find(results.contains("utterance") ? "utterance" : "question");
        if (tool != "_llm" && question != results.end() && results.contains("answer")) {
            turns.push_back({false, displayText(question->second)});
            turns.push_back({true, displayText(results.at("answer"))});
        }
    }
    return turns;
}

void ConversationView::showTurns(const std::vector<Turn>& turns)
{
    clearLayout(m_turns);
    m_pages->setCurrentIndex(0);
    for (const Turn& turn : turns)
        addTurn(turn);
}

void ConversationView::addTurn(const Turn& turn)
{
    QLabel* bubble = makeParagraph(turn.text);
    bubble->setProperty("kind", turn.byPerson ? "ownBubble" : "bubble");
    bubble->setAccessibleName((turn.byPerson ? tr("You: %1") : tr("The rules: %1")).arg(turn.text));
    // A wrapping label would choose a narrow shape.
    bubble->setMinimumWidth(std::min(380, bubble->fontMetrics().horizontalAdvance(turn.text) + 34));
    m_turns->addLayout(turn.byPerson
                           ? row({Stretch{}, bubble, new IconLabel("person", Tone::Accent)})
                           : row({new IconLabel("chat", Tone::Muted), bubble, Stretch{}}));
    m_pages->setCurrentIndex(1);
}

void ConversationView::ask(const QString& question)
{
    m_question->setText(question);
    m_answer->setAccessibleDescription(question);
    m_answer->clear();
    m_pages->setCurrentIndex(1);
    m_form->show();
    m_answer->setFocus();
}

void ConversationView::reply(std::optional<QString> answer)
{
    m_form->hide();
    addTurn({false, m_question->text()});
    if (answer)
        addTurn({true, *answer});
    m_run.answer(answer ? std::optional(answer->toStdString()) : std::nullopt);
}

} // namespace tenon::ui
