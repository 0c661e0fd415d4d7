// Runs each example and composition through the host, with stand-ins that play its receipts back.
#include "engine/explain/report.h"
#include "engine/explain/text.h"
#include "engine/host/episode.h"
#include "engine/host/value_json.h"
#include "engine/workspace/builtin_files.h"
#include "patterns/author/own_checker.h"
#include "patterns/guide/starter.h"
#include "tests/support/scratch.h"

namespace tenon::test {
namespace {

/// Plays the model and the person. All else is real: order, measurements, checks, forks and needs.
class Playback : public Person {
public:
    explicit Playback(Session fixture) : m_fixture(std::move(fixture)) {}

    EpisodeOptions options(const std::filesystem::path& store)
    {
        EpisodeOptions options{.models = {.store = store}, .person = this, .maxActions = 200};
        options.onCall = [this](const Request& request) { m_current = request.id; };
        options.standIn = [this](const ModelPrompt&, const std::stop_token&) { return reply(); };
        return options;
    }

    void tell(const std::string&) override {}
    std::optional<std::string> ask(const std::string&, const std::stop_token&) override
    {
        return recorded().value().results.at("answer").text();
    }

private:
    Called<ToolOutput> recorded() const
    {
        const auto receipt = readReceipt(m_fixture, m_current);
        return receipt ? receipt->outcome : callFailure(CallErrorKind::Tool, "not in the fixture");
    }

    Called<ModelReply> reply() const
    {
        const Called<ToolOutput> output = recorded();
        if (!output && output.error().kind == CallErrorKind::Malformed)
            return ModelReply{output.error().received};
        if (!output)
            return tl::unexpected(output.error());
        if (output->results.contains("formatError"))
            return ModelReply{output->results.at("received").text()};
        JsonMembers members = jsonMembers(output->results, m_fixture);
        std::vector<std::string> rows;
        for (const Fields& row : output->rows)
            rows.push_back(jsonObject(jsonMembers(row, m_fixture)));
        members["rows"] = jsonList(rows);
        return ModelReply{jsonObject(members)};
    }

    Session m_fixture;
    Value m_current;
};

/// A line for each request: its output, or the kind of its failure.
std::string outcomesIn(const Session& session)
{
    std::string text;
    for (const Fact& status : session.facts(Element::ofSlot("tool#status"))) {
        Called<ToolOutput> outcome = readReceipt(session, status.subject())->outcome;
        if (outcome)
            outcome->results.erase("feedback"); // its wording is free to change
        text += session.print(status.subject()) + ' '
                + (outcome ? jsonOf(ToolOutput{outcome->results, outcome->rows}, session)
                           : std::string(toText(outcome.error().kind)))
                + '\n';
    }
    return text;
}

void playBack(const Workspace& workspace)
{
    const Session fixture = Session::load(workspace.forRun().value()).value();
    Playback playback(fixture);
    const Scratch store;
    Session session = Session::load(workspace.forLiveRun()).value();
    EpisodeOptions options = playback.options(store.root());
    QVERIFY(author::addOwnChecker(workspace, options.tools));
    const Episode episode = runEpisode(session, options);
    QVERIFY2(episode.errors.empty(),
             toText(episode.errors.empty() ? Diagnostic() : episode.errors[0]).c_str());
    QCOMPARE(episode.progress.open, 0);
    QVERIFY(episode.progress.done > 0);

    QVERIFY2(outcomesIn(session) == outcomesIn(fixture),
             (outcomesIn(session) + "is not\n" + outcomesIn(fixture)).c_str());
    TENON_SAME(toText(runQueries(session).value(), session),
               toText(runQueries(fixture).value(), fixture));
}

} // namespace

class EpisodesTest : public QObject {
    Q_OBJECT

private slots:
    void anExampleRunsAsItsReceiptsSay_data()
    {
        QTest::addColumn<QString>("name");
        for (const std::string& name : exampleNames())
            QTest::newRow(name.c_str()) << shown(name);
    }

    void anExampleRunsAsItsReceiptsSay()
    {
        QFETCH(QString, name);
        playBack(Workspace::open({projectPath("resources/examples") / name.toStdString()}).value());
    }

    void aWorkspacesCheckerStaysInsideIt()
    {
        StarterFiles files = starterFiles({2});
        files["checker.json"] = R"({"base": ["../other.fx"], "cases": [], "heads": ["A"]})";
        const Scratch folder(files);
        Tools tools;
        const auto added = author::addOwnChecker(Workspace::open({folder.root()}).value(), tools);
        QVERIFY(!added && tools.empty());
        TENON_MENTIONS(added.error().front().message, "outside the workspace");
    }

    void aCompositionRunsEndToEnd_data()
    {
        QTest::addColumn<QList<int>>("patterns");
        QTest::newRow("document review") << QList{1, 3, 6};
        QTest::newRow("search") << QList{1, 5};
        QTest::newRow("allocation") << QList{1, 4, 5};
        QTest::newRow("reconciliation") << QList{5, 8};
        QTest::newRow("changed regulation") << QList{2, 9};
        QTest::newRow("screening") << QList{7, 13};
        QTest::newRow("memory") << QList{1, 5, 11};
        QTest::newRow("all") << QList{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13};
    }

    void aCompositionRunsEndToEnd()
    {
        QFETCH(QList<int>, patterns);
        const Scratch folder(starterFiles({patterns.begin(), patterns.end()}));
        playBack(Workspace::open({folder.root()}).value());
    }
};

TENON_TEST(EpisodesTest)

} // namespace tenon::test

#include "episodes_test.moc"
