#include "engine/explain/json.h"
#include "engine/explain/provenance.h"
#include "engine/explain/text.h"
#include "fixture.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

namespace tenon::test {

class ProofTest : public QObject {
    Q_OBJECT

private slots:
    void listsPremisesInTheBodysOrder()
    {
        const Fixture f("world closed.\n"
                        "oak:Tree[height -> 31].\n"
                        "?T:Tall <- ?T[height -> ?H] AND ?H > 30.\n"
                        "?T:Kept <- ?T:Tall AND NOT ?T:Sick AND ?T[height -> ?_].\n");
        QCOMPARE(qt(toText(prove(f.session, f.fact("oak:Kept")), f.session)),
                 "World assumption: closed\n"
                 "oak:Kept\n"
                 "  Derived by rule #1: ?T:Kept <- ?T:Tall AND NOT ?T:Sick AND ?T[height -> ?_].\n"
                 "  Bindings: T = oak\n"
                 "  Because:\n"
                 "    oak:Tall\n"
                 "      Derived by rule #0: ?T:Tall <- ?T[height -> ?H] AND ?H > 30.\n"
                 "      Bindings: H = 31, T = oak\n"
                 "      Because:\n"
                 "        oak[height -> 31]\n"
                 "          Asserted fact\n"
                 "            Source: t.fx | time: unspecified | weight: None | t.fx:2:1\n"
                 "    NOT oak:Sick\n"
                 "    oak[height -> 31]\n"
                 "      See above\n");
    }

    void aFactThatDoesNotHoldSaysSo()
    {
        const Fixture f("world open.");
        QCOMPARE(qt(toText(prove(f.session, f.fact("oak:Tree")), f.session)),
                 "World assumption: open\noak:Tree\n  Not derived: unknown\n");
    }

    void anAggregateRestsOnItsRows()
    {
        const Fixture f("world closed. a[cost -> 2]. b[cost -> 2]."
                        "all[cost2 -> ?S] <- ?S := sum{?C | ?_[cost -> ?C]}.");
        const Json graph = toJson(prove(f.session, f.fact("all[cost2 -> 4]")), f.session);
        QCOMPARE(graph["nodes"].size(), 4);
        QCOMPARE(graph["nodes"][1]["premises"], Json({2, 3}));
        QCOMPARE(graph["nodes"][3]["fact"], "b[cost -> 2]");
        QCOMPARE(dependents(f.session, f.fact("b[cost -> 2]"))->size(), 1);
    }

    void aReceiptsFactsAreDated()
    {
        const Fixture f(R"(world open. ask(a)[tool#completed -> true; tool#time -> "2027-01-05";
                           result("n") -> 3].)");
        const ProofStep step = lastStep(f.session, f.fact(R"(ask(a)[result("n") -> 3])"));
        QVERIFY(step.request);
        QCOMPARE(step.origins.front().time, "2027-01-05");
    }

    void provenanceCountsEachFactOnce()
    {
        const Fixture f(R"(world open. a:P. a:Q.
            annotate a:P source "scale" weight 0.8. annotate a:Q source "log" weight 0.9.
            a:R <- a:P. a:S <- a:R AND a:P AND a:Q.)");
        const Proof proof = prove(f.session, f.fact("a:S"));
        QCOMPARE(sourcesOf(proof), (std::vector<std::string>{"log", "scale"}));
        QVERIFY(weightOf(proof) == 0.72);
        QVERIFY(weightOf(prove(f.session, f.fact("b:S"))) == 0);
    }

    void aDeepProofStaysLinear()
    {
        constexpr int depth = 5000;
        const Fixture f(QString("world open. c[at -> 0]."
                                "c[at -> ?M] <- c[at -> ?N] AND ?N < %1 AND ?M := ?N + 1.")
                            .arg(depth));
        const Fact last = f.fact(QString("c[at -> %1]").arg(depth));
        const std::string text = toText(prove(f.session, last), f.session);
        QVERIFY(text.find("[depth 5000] c[at -> 0]") != std::string::npos);
        QVERIFY(text.size() < depth * 300);

        const Proof cut = prove(f.session, last, 10);
        QCOMPARE(cut.steps.size(), 10);
        QVERIFY(!cut.complete);
    }

    void aSharedProofNamesEachFactOnce()
    {
        const Fixture f("world open. 0:L. 0:R."
                        "?M:L[frame#memberOf -> R] <- ?N:L AND ?N:R AND ?N < 60 AND ?M := ?N + 1.");
        const Json graph = toJson(prove(f.session, f.fact("60:L")), f.session);
        QCOMPARE(graph["nodes"].size(), 121);
    }

    void aRowLeadsToTheFactsOfItsBranch()
    {
        const Fixture f("world open. a:P. b:Q[n -> 1].");
        const auto facts = factsBehind(f.session, f.goal("(?X:P OR ?X:Q[n -> ?_])"),
                                       {{"X", Value::identifier("b")}});
        QCOMPARE(facts, (std::vector{f.fact("b:Q"), f.fact("b[n -> 1]")}));
    }
};

TENON_TEST(ProofTest)

} // namespace tenon::test

#include "proof_test.moc"
