// A dialogue with the rules: what they said, what the person answered, and a form for the question.
#pragma once

#include "live_run.h"
#include "ui/common/part.h"
#include "ui/common/status.h"

#include <QStackedWidget>

namespace tenon::ui {

/// During a run it shows each turn as it happens; at other times, those of the current receipts.
class ConversationView : public View {
    Q_OBJECT

public:
    ConversationView(Context& context, LiveRun& run);

protected:
    void refresh() override;

private:
    struct Turn {
        bool byPerson = false;
        QString text;
    };

    static std::vector<Turn> turnsOf(const Session& session);
    QWidget* makeForm();
    void showTurns(const std::vector<Turn>& turns);
    void addTurn(const Turn& turn);
    void ask(const QString& question);
    void reply(std::optional<QString> answer);

    LiveRun& m_run;
    QStackedWidget* m_pages;
    QVBoxLayout* m_turns;
    QLabel* m_question;
    QLineEdit* m_answer;
    QWidget* m_form;
    Job m_job;
};

} // namespace tenon::ui
