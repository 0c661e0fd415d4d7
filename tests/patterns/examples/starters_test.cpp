#include "engine/explain/report.h"
#include "engine/explain/text.h"
#include "engine/lint/lint.h"
#include "graphview/model/boxology.h"
#include "graphview/model/catalogue.h"
#include "graphview/model/notation.h"
#include "graphview/model/rule_graph.h"
#include "patterns/guide/catalogue.h"
#include "patterns/guide/starter.h"
#include "tests/support/scratch.h"

namespace tenon::test {
namespace {

std::set<int> allPatternsBut(int missing)
{
    std::set<int> patterns;
    for (const Pattern& pattern : patternCatalogue().patterns)
        patterns.insert(pattern.number);
    patterns.erase(missing);
    return patterns;
}

std::ptrdiff_t modelCallsIn(const Diagram& diagram)
{
    return std::ranges::count(diagram.nodes, Role::Inference, &Diagram::Node::role);
}

} // namespace

class StartersTest : public QObject {
    Q_OBJECT

private slots:
    /// Every starter is a subset of the parts of one of these, so no two parts clash.
    void passesItsCasesAndTheLints_data()
    {
        QTest::addColumn<std::set<int>>("patterns");
        QTest::newRow("around the guided dialogue") << allPatternsBut(0);
        QTest::newRow("around the bounded agent, with 7") << allPatternsBut(1);
        QTest::newRow("around the bounded agent, with 1") << allPatternsBut(7);
        QTest::newRow("around the authoring loop") << allPatternsBut(5);
        QTest::newRow("single patterns") << allPatternsBut(6);
        QTest::newRow("repair among them") << std::set{1, 3, 4, 6, 7, 8, 9, 10, 11, 12, 13};
    }

    void passesItsCasesAndTheLints()
    {
        QFETCH(std::set<int>, patterns);
        const Scratch folder(starterFiles(patterns));
        const Workspace workspace = Workspace::open({folder.root()}).value();
        QCOMPARE(workspace.libraries().size(), patterns.size());
        for (const Diagnostic& finding : lint(*inspect(workspace)))
            QFAIL(toText(finding).c_str());

        Session session = Session::load(workspace.base()).value();
        for (const SourcePtr& file : workspace.caseFiles()) {
            QVERIFY(session.reload(workspace.forCase(file->name()).value()));
            const auto results = runExpectations(session).value();
            QVERIFY(results.size() >= 3);
            TENON_SAME(failuresText(results), "");
        }
    }

    void aCompositionComesAsOneCoupledExample()
    {
        for (const Composition& each : patternCatalogue().compositions)
            QVERIFY(starterFiles(each.patterns).contains("rules/" + each.example + ".fx"));
    }

    void theDerivedBoxologyHasTheCataloguesModelCalls_data()
    {
        QTest::addColumn<std::set<int>>("patterns");
        for (const Pattern& pattern : patternCatalogue().patterns)
            QTest::newRow(pattern.name.c_str()) << std::set{pattern.number};
        for (const Composition& each : patternCatalogue().compositions)
            QTest::newRow(each.example.c_str()) << each.patterns;
    }

    void theDerivedBoxologyHasTheCataloguesModelCalls()
    {
        QFETCH(std::set<int>, patterns);
        // A flow repairs both of its calls, and a critique can be run again.
        std::ptrdiff_t expected = (patterns.contains(5) ? 2 : 0) + (patterns.contains(9) ? 1 : 0);
        for (const int number : patterns)
            expected += modelCallsIn(patternBoxology(number).value());

        const Scratch folder(starterFiles(patterns));
        const Diagram derived =
            deriveBoxology(analyseForDiagram(Workspace::open({folder.root()}).value()));
        QCOMPARE(modelCallsIn(derived), expected);
        QVERIFY(breachesOfNotation(derived).empty());
    }

    void leavesAFolderWithFilesAlone()
    {
        const Scratch folder({{"README.md", "mine"}, {"cloned/.git/HEAD", "ref"}});
        TENON_SAME(createStarter(folder.root(), {1}).error().code, "file-exists");
        TENON_SAME(folder.read("README.md"), "mine");
        QVERIFY(!std::filesystem::exists(folder / "tenon.json"));
        QVERIFY(createStarter(folder / "cloned", {1}));
    }
};

TENON_TEST(StartersTest)

} // namespace tenon::test

#include "starters_test.moc"
