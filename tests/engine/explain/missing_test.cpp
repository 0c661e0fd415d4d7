// Why a fact does not hold, and what would make it.
#include "engine/explain/needs.h"
#include "engine/explain/why_not.h"
#include "fixture.h"
#include "tests/support/test.h"

namespace tenon::test {

class MissingTest : public QObject {
    Q_OBJECT

private slots:
    void blockers_data();
    void blockers();
    void options_data();
    void options();
    void boundsAreReported();
    void manyFactsDoNotUseUpTheSearch();
};

void MissingTest::blockers_data()
{
    QTest::addColumn<QString>("program");
    QTest::addColumn<QString>("expected");
    QTest::newRow("values are filled in")
        << "x[n -> 2]. ?X:G <- ?X[n -> ?N] AND ?N > 5." << "2 > 5";
    QTest::newRow("a test waits for its values")
        << "x[n -> 2]. ?X:G <- ?N > 5 AND ?X[n -> ?N]." << "2 > 5";
    QTest::newRow("one atom of a frame")
        << "x:P[a -> 1]. ?X:G <- ?X:P[a -> 1; b -> ?B]." << "x[b -> ?B]";
    QTest::newRow("each alternative") << "?X:G <- (?X:P OR ?X:Q)." << "x:P, x:Q";
    QTest::newRow("a derivable blocker is followed") << "?X:G <- ?X:P. ?X:P <- ?X:Q." << "x:P, x:Q";
    QTest::newRow("through a subclass") << "P extends G. ?X:P <- ?X:Q." << "x:P, x:Q";
    QTest::newRow("negation") << "x:P. x:Q. ?X:G <- ?X:P AND NOT ?X:Q." << "NOT x:Q";
    QTest::newRow("the rows that got furthest")
        << "a[for -> x; n -> 1]. b[for -> y; n -> 9]. ?X:G <- ?P[n -> ?N; for -> ?X] AND ?N > 5."
        << "1 > 5";
    QTest::newRow("a cycle ends") << "?X:G <- ?X:P. ?X:P <- ?X:G." << "x:P, x:G";
    QTest::newRow("a fact that holds") << "x:G. ?X:G <- ?X:P." << "";
}

void MissingTest::blockers()
{
    QFETCH(QString, program);
    const Fixture f("world open. " + program);
    const WhyNot reasons = whyNot(f.session, f.fact("x:G")).value();
    QStringList texts;
    for (const WhyNotNode& node : reasons.nodes) {
        for (const BlockedRule& rule : node.rules) {
            for (const Blocker& blocker : rule.blockers)
                texts << qt(blocker.text);
        }
    }
    QTEST(texts.join(", "), "expected");
    QVERIFY(reasons.complete);
}

void MissingTest::options_data()
{
    QTest::addColumn<QString>("program");
    QTest::addColumn<QString>("expected");
    QTest::newRow("shorter first") << "?X:G <- ?X:A AND ?X:B. ?X:G <- ?X:C." << "x:C | x:A, x:B";
    QTest::newRow("what is known is left out") << "x:A. ?X:G <- ?X:A AND ?X:B." << "x:B";
    QTest::newRow("no option contains another") << "?X:G <- ?X:A AND ?X:B. ?X:G <- ?X:A." << "x:A";
    QTest::newRow("derivable facts are opened") << "?X:G <- ?X:A. ?X:A <- ?X:B." << "x:B";
    QTest::newRow("a subclass makes its superclass needless")
        << "A extends B. B extends C. ?X:G <- ?X:B AND ?X:A AND ?X:C." << "x:A";
    QTest::newRow("an open value") << "?X:G <- ?X[n -> ?N] AND ?N > 5." << "?N > 5, x[n -> ?N]";
    QTest::newRow("bounds that clash") << "?X:G <- ?X[n -> ?N] AND ?N > 5 AND ?N <= 5." << "";
    QTest::newRow("one value serves two rules")
        << "?X:G <- ?X:A AND ?X:B. ?X:A <- ?X[n -> ?N]. ?X:B <- ?X[n -> ?M]." << "x[n -> ?M]";
    QTest::newRow("a known value is used")
        << "x[boss -> b]. ?X:G <- ?X[boss -> ?B] AND ?B:A." << "b:A";
    QTest::newRow("a second value as a last resort")
        << "x[n -> 1]. ?X:G <- ?X[n -> ?N] AND ?N > 5." << "?N > 5, x[n -> ?N]";
    QTest::newRow("never of a functional slot")
        << "declare functional n. x[n -> 1]. ?X:G <- ?X[n -> ?N] AND ?N > 5." << "";
    QTest::newRow("evidence must not defeat a negation")
        << "closed class Bad. ?X:Bad <- ?X:A. ?X:G <- (?X:A OR ?X:B) AND NOT ?X:Bad." << "x:B";
    const QString unlessHeld = "closed class Held. closed class A. closed class B. x:Claim. "
                               "?X:G <- ?X:Claim AND NOT ?X:Held. ";
    QTest::newRow("evidence lifts a hold")
        << unlessHeld + "?X:Held <- ?X:Claim AND NOT (?X:A OR ?X:B)." << "x:A | x:B";
    QTest::newRow("every hold must be lifted")
        << unlessHeld + "?X:Held <- ?X:Claim AND NOT ?X:A. ?X:Held <- ?X:Claim AND NOT ?X:B."
        << "x:A, x:B";
    QTest::newRow("a value lifts a hold")
        << unlessHeld + "?X:Held <- ?X:Claim AND NOT ?X:A. ?X:A <- ?X[n -> ?N] AND ?N > 5."
        << "?N > 5, x[n -> ?N]";
    QTest::newRow("an answer lifts a hold")
        << unlessHeld + "?X:Held <- ?X:Claim AND unknown { ?X:C }." << "x:C";
    QTest::newRow("a stated hold stays")
        << unlessHeld + "x:Held. ?X:Held <- ?X:Claim AND NOT ?X:A." << "";
    QTest::newRow("lifting one hold brings another")
        << unlessHeld + "?X:Held <- ?X:Claim AND NOT ?X:A. ?X:Held <- ?X:A." << "";
    QTest::newRow("a head with a variable slot")
        << "?X[?P -> ?V] <- ?R[of -> ?X; name -> ?P; value -> ?V]. ?X:G <- ?X[n -> 1]."
        << "x[n -> 1]";
    QTest::newRow("a true goal") << "x:G." << "";
}

void MissingTest::options()
{
    QFETCH(QString, program);
    const Fixture f("world open. " + program);
    const EvidenceNeeds needs = evidenceNeeds(f.session, f.goal("x:G")).value();
    QStringList options;
    for (const std::vector<Need>& option : needs.options) {
        QStringList texts;
        for (const Need& need : option)
            texts << qt(need.text);
        options << texts.join(", ");
    }
    QTEST(options.join(" | "), "expected");
    QVERIFY(needs.complete);
}

void MissingTest::boundsAreReported()
{
    const Fixture f("world open. ?X:G <- ?X:A AND ?X:B. ?X:A <- ?X:C.");
    QVERIFY(!evidenceNeeds(f.session, f.goal("x:G"), {.assumptions = 1})->complete);
    QVERIFY(!evidenceNeeds(f.session, f.goal("x:G"), {.states = 2})->complete);
    QVERIFY(!whyNot(f.session, f.fact("x:G"), 1)->complete);
}

void MissingTest::manyFactsDoNotUseUpTheSearch()
{
    QString program = "world open. e7[to -> x]. ?X:G <- ?E:Edge[to -> ?X; open -> true].";
    for (int i = 0; i < 200; ++i)
        program += QString(" e%1:Edge.").arg(i);
    const Fixture f(program);
    const EvidenceNeeds needs = evidenceNeeds(f.session, f.goal("x:G"), {.states = 50}).value();
    QVERIFY(!needs.options.empty());
    QCOMPARE(needs.options.front().front().text, "e7[open -> true]");
}

TENON_TEST(MissingTest)

} // namespace tenon::test

#include "missing_test.moc"
