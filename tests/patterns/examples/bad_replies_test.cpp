// Spoils each model call of each library's example, through the real host.
#include "engine/workspace/builtin_files.h"
#include "patterns/author/own_checker.h"
#include "playback.h"
#include "tests/support/scratch.h"

#include <fmt/format.h>

namespace tenon::test {
namespace {

struct SpoiltCall {
    const char* example;
    std::set<std::string> requests;
    std::string prefix;
    std::string accepted; ///< a goal that must not hold
    std::string key;      ///< of the reply, that takes a single value
    /// If the library asks for no key by name, what tells of a reply without values; "{}" is the
    /// subject.
    std::string onEmpty;
};

const std::vector<SpoiltCall>& spoiltCalls()
{
    static const std::vector<SpoiltCall> calls{
        {"sensor", {"sense"}, "sensor", "?_[sensor#accepted(?_) -> ?_]"},
        {"author", {"draft"}, "author", "?_[author#adoptable -> ?_]", "rule"},
        {"translator",
         {"translate"},
         "tr",
         "?_[tr#decision -> ?_]",
         "item",
         "{}[tr#missing -> ?_]"},
        {"translator", {"phrase"}, "tr", "?_[tr#reply -> ?_]", "text"},
        {"agent", {"propose"}, "ag", "?_[ag#allowed -> true]", "action"},
        {"flow", {"turn", "repair"}, "flow", "?_[flow#state -> ?_]", "utterance"},
        {"flow", {"judge", "repairJudge"}, "flow", "?_[flow#state -> ?_]", "label"},
        {"repair", {"attempt"}, "rp", "?_[rp#done -> ?_]", "desk", "{}[rp#stopped -> ?_]"},
        {"competence", {"assess"}, "cp", "?_[cp#assessment -> ?_]", "verdict"},
        {"hypothesis", {"propose"}, "hy", "(?_[hy#survives(?_) -> ?_] OR ?_[hy#noSurvivor -> ?_])"},
        {"critic", {"critique"}, "cr", "?_[cr#approved -> true]"},
        {"teach", {"answer"}, "te", "(?_[te#right -> true] OR ?_[te#wrong -> true])", "decision"},
        {"memory", {"remember"}, "mem", "?_:mem#Statement"},
        {"memory", {"answer"}, "mem", "?_[mem#answer -> ?_]", "text"},
        {"select", {"select"}, "sel", "(?_[sel#shows(?_) -> ?_] OR ?_[sel#noneSelected -> ?_])"},
        {"select", {"phraseValue"}, "sel", "?_[sel#answer -> ?_]", "before"},
        {"failsafe", {"screen"}, "fs", R"(?_[fs#outcome -> "release"])", "verdict"}};
    return calls;
}

bool goalHolds(const Session& session, const std::string& goal)
{
    return session.ask(goal).value().truth == Truth::True;
}

} // namespace

class BadRepliesTest : public QObject {
    Q_OBJECT

private slots:
    void everyLibraryIsTried()
    {
        std::set<std::string> tried;
        for (const SpoiltCall& call : spoiltCalls())
            tried.insert(call.example);
        QCOMPARE(std::vector(tried.begin(), tried.end()), libraryNames());
    }

    void neitherSilentNorOpen_data()
    {
        QTest::addColumn<int>("index");
        QTest::addColumn<QString>("reply"); // empty for a failed call
        for (int index = 0; const SpoiltCall& call : spoiltCalls()) {
            const auto addRow = [&](const char* fault, const std::string& reply) {
                QTest::addRow("%s, %s: %s", call.example, call.requests.rbegin()->c_str(), fault)
                    << index << shown(reply);
            };
            addRow("failed call", "");
            addRow("not JSON", "Certainly!");
            addRow("no keys", "{}");
            if (!call.key.empty()) {
                addRow("a list for a value",
                       fmt::format(R"({{"{}": ["a"], "after": "", "rows": []}})", call.key));
            }
            ++index;
        }
    }

    void neitherSilentNorOpen()
    {
        QFETCH(int, index);
        QFETCH(QString, reply);
        const SpoiltCall& call = spoiltCalls().at(index);
        const Workspace workspace =
            Workspace::open({projectPath("resources/examples") / call.example}).value();
        Playback playback(Session::load(workspace.forRun().value()).value());
        const Scratch store;
        EpisodeOptions options = playback.options(store.root());
        QVERIFY(author::addOwnChecker(workspace, options.tools));
        std::set<Value> subjects;
        options.standIn =
            [&, good = options.standIn](const ModelPrompt& prompt,
                                        const std::stop_token& stop) -> Called<ModelReply> {
            if (!call.requests.contains(playback.current().text()))
                return good(prompt, stop);
            subjects.insert(playback.current().arguments().front());
            if (reply.isEmpty())
                return callFailure(CallErrorKind::Transport, "no route");
            return ModelReply{reply.toStdString()};
        };
        Session session = Session::load(workspace.forLiveRun()).value();
        const Episode episode = runEpisode(session, options);
        QVERIFY(episode.errors.empty() && episode.status != "completed" && !subjects.empty());

        QVERIFY(!goalHolds(session, call.accepted));
        for (const Value& subject : subjects) {
            const auto has = [&](const char* slot) {
                return !session.values(subject, call.prefix + slot).empty();
            };
            QCOMPARE(has("#callFailed"), reply.isEmpty());
            if (reply.startsWith('{') && !call.onEmpty.empty())
                QVERIFY(goalHolds(session,
                                  fmt::format(fmt::runtime(call.onEmpty), session.print(subject))));
            else
                QCOMPARE(has("#malformed"), !reply.isEmpty());
        }
    }

    void memoryFailsTheCallOver32Statements_data()
    {
        QTest::addColumn<int>("statements");
        QTest::newRow("32 are sent") << 32;
        QTest::newRow("33 are not") << 33;
    }

    void memoryFailsTheCallOver32Statements()
    {
        QFETCH(int, statements);
        std::string program = R"(world open. p[text -> "JSON"]. s:mem#Step[mem#about -> "me"].
            u:mem#Utterance[mem#kind -> k; mem#seq -> 1].
            q:mem#Question[mem#step -> s; mem#text -> "Well?"; mem#prompt -> p].
            s[mem#needs -> ?Slot] <- k[mem#mayEstablish -> ?Slot].)";
        for (int row = 1; row <= statements; ++row) {
            program += fmt::format(R"( k[mem#mayEstablish -> "s{0}"].
                remember(u)[row({0}, "about") -> "me"; row({0}, "slot") -> "s{0}";
                    row({0}, "value") -> 1; row({0}, "quoteFound") -> true].)",
                                   row);
        }
        Session session =
            Session::load({librarySource("memory").value(), makeSource("main.fx", program)})
                .value();
        int calls = 0;
        const Scratch store;
        EpisodeOptions options{.models = {.store = store.root()}};
        options.standIn = [&](const ModelPrompt&, const std::stop_token&) {
            ++calls;
            return ModelReply{R"json({"text": "So.", "rows": [{"cited": "st(u, 1)"}]})json"};
        };
        QVERIFY(runEpisode(session, options).errors.empty());
        QCOMPARE(calls, statements <= 32 ? 1 : 0);
        QCOMPARE(goalHolds(session, "q[mem#answer -> ?_]"), statements <= 32);
        QCOMPARE(goalHolds(session, "q[mem#callFailed -> ?_]"), statements > 32);
    }
};

TENON_TEST(BadRepliesTest)

} // namespace tenon::test

#include "bad_replies_test.moc"
