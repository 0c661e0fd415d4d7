// The record that the main example ships with. After an edit to its rules or cases, run this test
// with TENON_REMAKE_EXAMPLE=1 to write the record anew.
#include "patterns/audit/page.h"
#include "patterns/audit/verification.h"
#include "patterns/author/placement.h"
#include "patterns/review/actions.h"
#include "patterns/review/sealing.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

namespace tenon::test {
namespace {

Workspace shippedExample()
{
    return Workspace::open({projectPath("resources/examples/expenses")}).value();
}

EpisodeOptions fixtureSaying(const std::string& reply)
{
    return {.standIn = [reply](const ModelPrompt&, const std::stop_token&) -> Called<ModelReply> {
        return ModelReply{reply};
    }};
}

review::Actor fixtureAuthor(const std::string& time)
{
    return {.name = "Policy author (fixture)", .time = time};
}

void remakeRecord(const Workspace& example)
{
    std::filesystem::remove_all(example.root() / "changes");
    const auto author = fixtureAuthor("2026-01-05T09:00:00Z");
    const Scratch outsideGit; // so that the first change starts from no rules
    std::filesystem::copy(example.root(), outsideGit.root(),
                          std::filesystem::copy_options::recursive);
    const Workspace workspace = Workspace::open({outsideGit.root()}).value();
    const std::string first =
        review::openChange(workspace, "The expense policy, written as rules.", author).value();
    const review::Desk desk(workspace, first,
                            {.name = "Finance reviewer (fixture)", .time = "2026-01-06T14:00:00Z"});
    QVERIFY(desk.critique(fixtureSaying(R"({"rows": []})")) && desk.approve() && desk.adopt());

    author::Brief brief{.request = "Hotel prices have risen. From 1 July 2026 on, a hotel may cost "
                                   "up to 230 francs a night. "
                                   "Claims that were already refused are not reopened.",
                        .heads = {"limit"}};
    for (const RulePtr& rule : author::rulesOf(workspace)) {
        if (rule->text.find("hotel") != std::string::npos)
            brief.replaces.push_back(rule->place);
    }
    const std::string stay = "?Claim[limit -> ?Limit]\n<- ?Claim:Claim[category -> hotel; nights "
                             "-> ?Nights; spentOn -> ?Day]\n";
    const std::string rules = stay + "AND ?Day < \"2026-07-01\" AND ?Limit := 180 * ?Nights.\n"
                              + stay + "AND ?Day >= \"2026-07-01\" AND ?Limit := 230 * ?Nights.";
    const auto checker = author::Checker::make(workspace, brief).value();
    const auto later = fixtureAuthor("2026-07-21T10:00:00Z");
    const std::string second =
        review::openDraftedChange(checker, {{rules, "fixture", later.time, checker.check(rules)}},
                                  later)
            .value();
    QVERIFY(review::Desk(workspace, second, later).critique(fixtureSaying(R"({"rows": [
        {"case": "c7", "quote": "Claims that were already refused are not reopened.",
         "remark": "This July claim was refused, and the new rule would approve it."},
        {"case": "c1", "quote": "Meals stay as they are.", "remark": "A meal seems to be affected."}]})")));
    std::filesystem::remove(outsideGit / "changes/.lock");
    std::filesystem::copy(outsideGit / "changes", example.root() / "changes",
                          std::filesystem::copy_options::recursive);
}

} // namespace

class ExampleTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (qEnvironmentVariableIsSet("TENON_REMAKE_EXAMPLE"))
            remakeRecord(shippedExample());
    }

    void hasApprovedRulesAndAWaitingChange()
    {
        const Workspace example = shippedExample();
        const auto record = review::Record::read(example).value();
        QCOMPARE(record.changes().size(), 2U);
        QVERIFY2(review::clearanceOf(example, record).value().change, "see the top of this file");
        QCOMPARE(review::gateOf(example, record, record.changes().back()).value().blockers,
                 std::vector<std::string>{"a remark is open"});
        QVERIFY(audit::verifyWorkspace(example).value().faults.empty());
    }

    void aBundleHoldsOneCase_data()
    {
        QTest::addColumn<QString>("goal");
        QTest::addColumn<QString>("shows");
        QTest::newRow("a quote") << "c4[decision -> approved]"
                                 << "“Dinner with two buyers from our client Specimen Ltd.”";
        QTest::newRow("a cell") << "p09[decision -> refused]" << "cases/past-claims.csv";
        QTest::newRow("a failed call") << "c6[decision -> approved]" << "not known";
    }

    void aBundleHoldsOneCase()
    {
        QFETCH(QString, goal);
        QFETCH(QString, shows);
        const std::string page = audit::bundleOf(shippedExample(), {goal.toStdString()}).value();
        QVERIFY(shown(page).contains(shows));
        QVERIFY(shown(page).contains(
            "approved by Finance reviewer (fixture) (unsigned) on 2026-01-06"));
        for (const char* other :
             {"c3[", "c7[", "p02", "lakeside", "steakhouse", "scan-01", "lastOfJune"})
            QVERIFY2(page.find(other) == std::string::npos, other);
        QVERIFY(audit::verifyBundle(page).value().faults.empty());
    }

    void verifyNamesWhatWasAltered_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("named");
        QTest::newRow("a sentence") << "<h1>Expense" << "<h1>Travel" << "line";
        QTest::newRow("a fact") << "c4[amount -> 164.0]" << "c4[amount -> 16.0]"
                                << "the facts from cases/claims.fx";
        QTest::newRow("a rule") << "limit -> 200]" << "limit -> 900]"
                                << "the rules in rules/policy.fx";
        QTest::newRow("a quote") << "two buyers" << "ten buyers" << "client-dinner.txt";
        QTest::newRow("an approver") << "Finance reviewer" << "Chief" << "approved-";
    }

    void verifyNamesWhatWasAltered()
    {
        QFETCH(QString, before);
        QFETCH(QString, after);
        QFETCH(QString, named);
        static const QString page =
            shown(audit::bundleOf(shippedExample(), {"c4[decision -> approved]"}).value());
        QString faults;
        const auto verification =
            audit::verifyBundle(QString(page).replace(before, after).toStdString()).value();
        for (const Diagnostic& fault : verification.faults)
            faults += shown(fault.message) + '\n';
        QVERIFY2(faults.contains(named), qUtf8Printable(faults));
    }

    void rulesComeFromTheirDay()
    {
        QVERIFY(audit::bundleOf(shippedExample(), {.asOf = "2026-01-06"}));
        QCOMPARE(audit::bundleOf(shippedExample(), {.asOf = "2026-01-05"}).error().front().code,
                 "no-rules");
    }
};

TENON_TEST(ExampleTest)

} // namespace tenon::test

#include "example_test.moc"
