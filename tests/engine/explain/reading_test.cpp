#include "engine/explain/reading.h"
#include "fixture.h"
#include "tests/support/test.h"

namespace tenon::test {

class ReadingTest : public QObject {
    Q_OBJECT

private slots:
    void clauses_data()
    {
        QTest::addColumn<QString>("goal");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* goal, const char* reading) {
            QTest::newRow(goal) << goal << reading;
        };
        row("c1:policy#ExpenseClaim", "c1 is an expense claim");
        row("c1:Approved", "c1 is approved");
        row("c1[netVAT_rate -> 7.5]", "the net VAT rate of c1 is 7.5");
        row("c1[paid -> false]", "c1 is not paid");
        row("c1[needsReceipt -> true]", "c1 needs receipt");
        row("c1[clientDinner -> true]", "“client dinner” is true for c1");
        row("ada[parentOf -> bo]", "ada is parent of bo");
        row("t[rate(2027) -> 3]", "the rate for 2027 of t is 3");
        row("Taxi extends Fare", "every taxi is a fare");
        row("?C[n -> ?N] AND ?N * 2 <= 9 AND NOT ?C:Fare",
            "the n of C is N, N times 2 is at most 9, and C is not a fare");
        row("(a:Fare OR a:Meal)", "either a is a fare or a is a meal");
        row("?C[on -> ?D] AND ?N := days(?D, addDays(?D, 3))",
            "C is on D and N is the number of days from D to the date 3 days after D");
        row("?N := round(7 / 3, 2)", "N is (7 divided by 3) rounded to 2 places");
        row(R"(?N := concat("{0}", text(1)))", R"(N is "{0}" followed by 1 as text)");
        row("?N := count{?C | ?C:Fare}", "N is the number of different C (where C is a fare)");
    }

    void clauses()
    {
        QFETCH(QString, goal);
        QTEST(qt(plainReading(Fixture("world open.").goal(goal).written)), "expected");
    }

    void sentences()
    {
        const Fixture f("world open.\nc1[total -> 80].\n?C:Fare <- ?C[total -> ?T] AND ?T > 60.");
        QCOMPARE(qt(plainReading(*f.session.program().rules.front())),
                 "If the total of C is T and T is more than 60, then C is a fare.");
        const Proof proof = prove(f.session, f.fact("c1:Fare"));
        QCOMPARE(qt(plainReading(proof.goal())),
                 "c1 is a fare, because the total of c1 is 80 and 80 is more than 60.");
        QCOMPARE(qt(plainReading(proof.steps[1])),
                 "The total of c1 is 80, as stated in t.fx, line 2.");
        QCOMPARE(
            qt(plainReading(whyNot(f.session, f.fact("c2:Fare"))->nodes[0].rules[0].blockers[0])),
            "It is not known whether the total of c2 is T.");
        QCOMPARE(qt(plainReading(evidenceNeeds(f.session, f.goal("c2:Fare"))->options.front())),
                 "It would be enough to know that the total of c2 is T and T is more than 60.");
    }
};

TENON_TEST(ReadingTest)

} // namespace tenon::test

#include "reading_test.moc"
