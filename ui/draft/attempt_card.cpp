#include "attempt_card.h"

#include "engine/analysis/checker.h"
#include "engine/explain/reading.h"
#include "ui/common/code_view.h"
#include "ui/common/status.h"
#include "ui/common/text.h"
#include "ui/common/widgets.h"

#include <QGridLayout>

namespace tenon::ui {
namespace {

constexpr std::size_t mostCasesNamed = 6;

QLayout* stepGrid(author::Step reached)
{
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(2);
    for (int index = 0; index < static_cast<int>(author::Step::Done); ++index) {
        const auto step = static_cast<author::Step>(index);
        const Status later =
            step == reached ? Status{{}, Tone::Bad, "false"} : Status{{}, Tone::Muted, "minus"};
        const Status status = step < reached ? Status{{}, Tone::Good, "check"} : later;
        grid->addLayout(row({new IconLabel(status.icon, status.tone, 14),
                             makeLabel(toQt(titleOf(step)), TextStyle::Small), Stretch{}},
                            0, 6),
                        index % 4, index / 4);
    }
    return grid;
}

void addFailingCases(QVBoxLayout* card, const author::CandidateCheck& check)
{
    const author::CaseComparison& cases = check.cases;
    if (!cases.stillFailing.empty())
        card->addWidget(makeParagraph(toQt(tallyOf(check))));
    QStringList names;
    for (const auto* places :
         {&cases.newlyFailing, check.newlyWrong.empty() ? &cases.stillFailing : &check.newlyWrong,
          &cases.newViolations}) {
        for (const std::string& place :
             std::span(*places).first(std::min(places->size(), mostCasesNamed)))
            names << toQt(place);
    }
    if (!names.isEmpty())
        card->addWidget(
            makeParagraph(QObject::tr("Failing, which only you see:") + '\n' + names.join('\n'),
                          TextStyle::Small));
}

} // namespace

QWidget* makeAttemptCard(const author::Attempt& attempt, int number)
{
    const Status failed{attempt.check ? QObject::tr("Failed") : QObject::tr("No rule"), Tone::Bad,
                        "false"};
    const QString by = attempt.model.empty()
                           ? (attempt.check ? QObject::tr("by you") : QString())
                           : QObject::tr("by the model %1").arg(toQt(attempt.model));
    QVBoxLayout* card =
        column({row({makeLabel(QObject::tr("Attempt %1").arg(number), TextStyle::Strong),
                     makeLabel(oneLine(by, 60), TextStyle::Small), Stretch{},
                     new Badge(attempt.passed() ? Status{QObject::tr("Passed"), Tone::Good, "check"}
                                                : failed)})},
               12);
    if (!attempt.rule.empty()) {
        auto* code =
            new CodeView(QObject::tr("Text of attempt %1").arg(number), toQt(attempt.rule));
        code->fitHeight(8);
        card->addWidget(code);
    }
    if (attempt.check && attempt.check->after) {
        for (const RulePtr& rule :
             analyse({makeSource("draft", "world open.\n" + attempt.rule)}).program.rules)
            card->addWidget(makeParagraph(toQt(plainReading(*rule))));
    }
    if (attempt.check)
        card->addLayout(stepGrid(attempt.check->reached));
    if (!attempt.passed())
        card->addWidget(makeParagraph(QObject::tr("Feedback: %1").arg(toQt(attempt.feedback()))));
    if (attempt.check) {
        addFailingCases(card, *attempt.check);
        for (const Diagnostic& warning : attempt.check->warnings)
            card->addWidget(makeParagraph(QObject::tr("Warning: %1").arg(toQt(warning.message)),
                                          TextStyle::Muted));
    }
    return makeCard(card);
}

} // namespace tenon::ui
