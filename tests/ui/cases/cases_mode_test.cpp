#include "tests/ui/fixture/workbench.h"
#include "ui/cases/cases_mode.h"

#include <QComboBox>
#include <QToolButton>

namespace tenon::test {
namespace {

std::string mealPolicy(const std::string& cap)
{
    return "world open.\nClaim { amount: Integer, client: Boolean }.\n"
           "?C[decision -> approved] <- ?C:Claim[amount -> ?A] AND ?A <= "
           + cap
           + ".\n"
             "?C[decision -> refused] <- ?C:Claim[amount -> ?A; client -> false] AND ?A > "
           + cap + ".\n";
}

Workbench::Files claimsWith(const std::string& table)
{
    return {{"rules/a.fx", mealPolicy("60")}, {"cases/claims.csv", table}};
}

const std::string mixedClaims = "id,amount,client,expect decision\n"
                                "lunch,20,no,approved\n"
                                "dinner,65,no,approved\n"
                                "supper,68,no,approved\n"
                                "feast,90,,refused\n"
                                "snack,a lot,no,approved\n";

} // namespace

class CasesModeTest : public QObject {
    Q_OBJECT

private slots:
    void groupsByCauseAndFilters()
    {
        Workbench bench({ui::casesMode()});
        bench.open(claimsWith(mixedClaims));
        bench.picture("cases-results");
        TENON_CONTAINS(bench.rowsOf("Causes"), "2 cases | ?C[decision -> refused]");
        TENON_CONTAINS(bench.rowsOf("Causes"), "1 case | Lacks client");
        TENON_CONTAINS(bench.rowsOf("Case results"),
                       "row 6, column 2 (amount): 'a lot' is not a number");

        bench.clickRow("Causes", "Lacks client");
        TENON_CONTAINS(bench.rowsOf("Case results"), "feast");
        QVERIFY(!bench.rowsOf("Case results").contains("dinner"));
        bench.click("Differs");
        TENON_CONTAINS(bench.rowsOf("Case results"), "dinner");
        QVERIFY(!bench.rowsOf("Case results").contains("feast"));
        bench.click("Find a case");
        bench.type("supp");
        QVERIFY(!bench.rowsOf("Case results").contains("dinner"));
    }

    void rowOpensItsProofAndBecomesACase()
    {
        Workbench bench({ui::casesMode()});
        bench.open(claimsWith(mixedClaims));
        bench.clickRow("Case results", "dinner");
        const auto link = std::get<ui::ToFact>(bench.links().back());
        QCOMPARE(link.fact.value(), Value::identifier("refused"));
        const Fact amount = Fact::slot(link.fact.subject(), "amount", Value::integer(65));
        QCOMPARE(link.session->supportOf(amount)->origins.front().detail,
                 "row 3, column 2 (amount)");

        bench.click("Save as a case");
        QCOMPARE(bench.read("cases/dinner.test.fx"),
                 "dinner:Claim[amount -> 65; client -> false].\nexpect true: dinner[decision -> "
                 "refused].\n");
    }

    void followsAnEditAndShowsItsImpact()
    {
        Workbench bench({ui::casesMode()});
        bench.open(claimsWith("id,amount,client,expect decision\ndinner,65,no,approved\n"));
        bench.context().setText("rules/a.fx", mealPolicy("70"));
        bench.settle();
        TENON_CONTAINS(bench.rowsOf("Case results"), "Agrees | dinner");

        bench.click("Impact");
        TENON_CONTAINS(bench.rowsOf("Impact"), "dinner | decision | refused | approved");
        TENON_CONTAINS(bench.shownText(), "65 <= 60 fails");
        bench.clickRow("Impact", "witness1");
        bench.picture("cases-impact");
        bench.click("New is right");
        TENON_CONTAINS(QString::fromStdString(bench.read("cases/witness.test.fx")),
                       "expect true: witness1[decision -> approved].");
    }

    void proposedCaseRaisesTheScore()
    {
        Workbench bench({ui::casesMode()});
        bench.open(claimsWith("id,amount,client,expect decision\nlunch,20,no,approved\n"));
        bench.click("Coverage");
        bench.picture("cases-coverage");
        TENON_CONTAINS(bench.rowsOf("Coverage of the rules"), "Never fired");
        bench.clickRow("Coverage of the rules", "?A <= 60 becomes ?A < 60");
        bench.click("Add this case");
        QVERIFY(!bench.rowsOf("Coverage of the rules").contains("?A <= 60 becomes ?A < 60"));
    }

    void mappingIsPreviewedAndSaved()
    {
        Workbench bench({ui::casesMode()});
        bench.open(claimsWith("id;Total;client;expect decision\nlunch;20;no;approved\n"));
        TENON_CONTAINS(bench.shownText(), "no rule reads this column");
        bench.click("Columns…");
        auto* meaning = bench.find<QComboBox>("Meaning of Total");
        QVERIFY(meaning != nullptr);
        QTest::keyClicks(meaning, "amount");
        bench.settle();
        bench.picture("cases-mapping");
        TENON_CONTAINS(bench.shownText(), "1 row read without a problem");
        bench.click("Save mapping");
        TENON_CONTAINS(QString::fromStdString(bench.read("tenon.json")), "\"Total\": \"amount\"");
        TENON_CONTAINS(bench.rowsOf("Case results"), "Agrees | lunch");
    }

    void exampleAgrees()
    {
        Workbench bench({ui::casesMode()});
        bench.openExample();
        bench.picture("cases-example");
        TENON_CONTAINS(bench.rowsOf("Case results"), "Agrees | p14 | refused | refused");
        QCOMPARE(bench.find<QToolButton>("Differs")->text(), "Differs 0");
    }
};

TENON_TEST(CasesModeTest)

} // namespace tenon::test

#include "cases_mode_test.moc"
