#include "engine/host/outdated.h"
#include "engine/host/resume.h"
#include "engine/workspace/builtin_files.h"
#include "rehearsal.h"

namespace tenon::test {
namespace {

QString letterSaying(const QString& text)
{
    return "d:sensor#Source[sensor#text -> '" + text
           + "'; sensor#kind -> k; sensor#prompt -> p]."
             "p[text -> 'json']. k[sensor#allows -> rent; mem#mayEstablish -> rent]."
             "d:mem#Utterance[mem#kind -> k; mem#seq -> 1; mem#prompt -> p; mem#text -> '"
           + text + "'].";
}

ServedReply readRent(const ServedCall&)
{
    return completion(
        R"({"rows": [{"about": "flat", "slot": "rent", "value": 900, "quote": "is 900"}]})");
}

} // namespace

class OutdatedTest : public QObject {
    Q_OBJECT

private slots:
    void anEditVoidsTheReading_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<bool>("stillHolds");
        QTest::newRow("the same text") << "Rent is 900\\nfor the flat" << true;
        QTest::newRow("other line ends") << "Rent is 900\\r\\nfor the flat" << true;
        QTest::newRow("the quote is gone") << "Rent is 800\\nfor the flat" << false;
        QTest::newRow("the quote remains") << "Rent is 9000\\nfor the flat" << false;
    }

    void anEditVoidsTheReading()
    {
        QFETCH(QString, text);
        QFETCH(bool, stillHolds);
        Rehearsal rehearsal(readRent);
        rehearsal.libraries = {*librarySource("sensor"), *librarySource("memory")};
        const SourcePtr recorded = makeSource(
            "receipts.fx", rehearsal.run(letterSaying("Rent is 900\\nfor the flat")).receipts);

        rehearsal.options.resumed = recorded;
        rehearsal.run(letterSaying(text));
        QCOMPARE(rehearsal.served(), "");
        const QString accepted = stillHolds ? "true" : "unknown";
        QCOMPARE(rehearsal.truth("d[sensor#reading('rent') -> 900]"), accepted);
        QCOMPARE(rehearsal.truth("st(d, 1)[mem#accepted -> true]") == "true", stillHolds);
        QCOMPARE(
            rehearsal.truth("d[sensor#outdated -> true; sensor#rejected(1) -> ?_; "
                            "mem#dropped(1) -> 'the utterance has changed since it was read']"),
            stillHolds ? "unknown" : "true");
        QCOMPARE(readTimeline(*rehearsal.session).exchanges.at(0).outdated, !stillHolds);
        QCOMPARE(warningsOfOutdated(*rehearsal.session).size(), stillHolds ? 0U : 2U);
    }

    void aRetryReadsOnlyWhatWasEdited()
    {
        Rehearsal rehearsal(readRent);
        const QString rule =
            "external read(?D) using _llm[prompt -> 'json'; note -> ?T; groundIn -> ?T]"
            " <- ?D[text -> ?T]. a[text -> 'is 900'].";
        const SourcePtr recorded =
            makeSource("r", rehearsal.run(rule + "b[text -> 'one'].").receipts);

        const QString edited = rule + "b[text -> 'two'].";
        const Sources program{makeSource("p", "world open. " + withDoubleQuotes(edited))};
        rehearsal.options.resumed = makeSource(
            "r", resumableReceipts(recorded, RunRequest::Start::RetryFailed, program).value());
        rehearsal.run(edited);
        QCOMPARE(rehearsal.served(), "read(b)");
        QVERIFY(outdatedRequests(*rehearsal.session).empty());
    }

    void aRetryGoesOnWithTheWorkspacesOwnRun()
    {
        const Scratch folder(
            {{"tenon.json", R"({"version": 1, "receipts": "may"})"},
             {"rules/a.fx", R"(world open. external read using _llm[groundIn -> "new"].)"},
             {"receipts/may.fx",
              R"(read[tool#completed -> true; tool#groundChecksum -> "old"].)"}});
        EpisodeOptions options;
        QVERIFY(prepareRun(Workspace::open({folder.root()}).value(),
                           {RunRequest::Start::RetryFailed}, options));
        TENON_SAME(options.receiptsName, "receipts/may.fx");
        QVERIFY(!shown(std::string(options.resumed->text())).contains("tool#completed"));
    }

    void oneReadingMayBeTheSourceOfTheNext()
    {
        Rehearsal rehearsal(readRent);
        rehearsal.libraries = {*librarySource("sensor")};
        rehearsal.run(
            letterSaying("Rent is 900")
            + "e:sensor#Source[sensor#text -> ?Quote; sensor#kind -> k; sensor#prompt -> p]"
              " <- d[sensor#accepted(1) -> ?_; sensor#quote(1) -> ?Quote].");
        TENON_HOLDS(rehearsal, "e[sensor#accepted(1) -> 900]");
    }

    void theChecksumIsTheSameInEveryRelease()
    {
        TENON_SAME(groundChecksumOf({.fields = {{"groundIn", Value::string("a")}}}),
                   "af63dc4c8601ec8c");
    }
};

TENON_TEST(OutdatedTest)

} // namespace tenon::test

#include "outdated_test.moc"
