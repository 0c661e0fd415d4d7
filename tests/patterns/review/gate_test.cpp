#include "engine/system/process.h"
#include "patterns/audit/page.h"
#include "patterns/audit/verification.h"
#include "patterns/review/actions.h"
#include "patterns/review/parcel.h"
#include "patterns/review/sealing.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <QProcess>

#include <fmt/format.h>

#include <future>

namespace tenon::test {
namespace {

namespace fs = std::filesystem;
using review::Actor;
using review::Desk;
using Causes = std::vector<std::string>;

const Actor writer{"Writer"};
const Actor reader{"Reader"};
const std::string objection =
    R"({"rows": [{"case": "mid", "quote": "cap rises", "remark": "<b>odd</b>"}]})";

std::string capRule(int cap)
{
    return fmt::format(
        "world open.\n?L[decision -> granted] <- ?L:Loan[amount -> ?A] AND ?A <= {}.\n", cap);
}

std::string manifestWith(const std::string& terms)
{
    return R"({"version": 1, "inputs": ["cases/loans.fx"], "decisions": [{"class": "Loan", "slots": ["decision"]}], "review": )"
           + terms + "}";
}

/// A workspace whose cap of 100 is in force, and a change that raises it to 200.
struct Office {
    explicit Office(const std::string& terms = "{}", const Actor& author = writer,
                    const Actor& approver = reader, const std::string& signers = {})
    {
        folder.write("tenon.json", manifestWith(terms));
        folder.write("signers", signers);
        folder.write("rules/cap.fx", capRule(100));
        folder.write("rules/fee.fx", "fee[rate -> 1].\n");
        folder.write("cases/loans.fx", "mid:Loan[amount -> 150].\n");
        folder.write("cases/low.test.fx",
                     "low:Loan[amount -> 50].\nexpect true: low[decision -> granted].\n");
        id = review::openChange(workspace(), "The first rules.", author).value();
        std::ignore = critique(R"({"rows": []})", author);
        QVERIFY(desk(approver).approve() && desk(approver).adopt());
        folder.write("rules/cap.fx", capRule(200));
        id = review::openChange(workspace(), "The cap rises to 200 </script><i>.", author).value();
    }

    Workspace workspace() const { return Workspace::open({folder.root()}).value(); }
    Desk desk(const Actor& actor = reader) const { return {workspace(), id, actor}; }
    Checked<> critique(const std::string& reply, const Actor& actor = writer) const
    {
        return desk(actor).critique(
            {.standIn = [&](const ModelPrompt&, const std::stop_token&) -> Called<ModelReply> {
                return ModelReply{reply};
            }});
    }
    review::Gate gate() const
    {
        const auto record = review::Record::read(workspace()).value();
        return review::gateOf(workspace(), record, *record.find(id).value()).value();
    }
    bool isCleared() const
    {
        const auto record = review::Record::read(workspace()).value();
        return review::clearanceOf(workspace(), record).value().change != nullptr;
    }
    fs::path eventFile(const std::string& kind) const
    {
        for (const auto& entry : fs::directory_iterator(folder / ("changes/" + id))) {
            if (entry.path().filename().string().find(kind) != std::string::npos)
                return entry.path();
        }
        return {};
    }

    Scratch folder;
    std::string id;
};

constexpr const char* withoutCritic = R"({"critic": false})";

} // namespace

class GateTest : public QObject {
    Q_OBJECT

private slots:
    void opensOnlyAtTheEnd()
    {
        const Office office;
        QCOMPARE(office.gate().blockers, Causes{"there is no critique yet"});
        QVERIFY(office.critique("{}"));
        QCOMPARE(office.gate().blockers, Causes{"the critique failed"});
        QVERIFY(office.critique(objection));
        QCOMPARE(office.desk().approve().error().front().message, "a remark is open");
        const std::string remark = office.gate().remarks.front().id;
        QVERIFY(!office.desk().dispose(remark, "accepted", " "));
        QVERIFY(office.desk().dispose(remark, "accepted", "Intended"));
        QVERIFY(!office.desk().adopt());
        QCOMPARE(office.desk({"  writer"}).approve().error().front().message,
                 "an author cannot approve their own change");
        QVERIFY(!office.isCleared());
        QVERIFY(office.desk().approve() && office.isCleared());
        QVERIFY(office.desk().adopt() && office.isCleared());

        const std::string page =
            audit::bundleOf(office.workspace(), {"mid[decision -> granted]"}).value();
        QVERIFY(page.find("<i>") == std::string::npos);
        QVERIFY(audit::verifyBundle(page).value().faults.empty());
    }

    void anEditVoidsTheApproval_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("text");
        QTest::newRow("rules") << "rules/cap.fx" << shown(capRule(900));
        QTest::newRow("a new file of rules") << "rules/x.fx" << "change[cr#approved -> true].";
        QTest::newRow("cases") << "cases/low.test.fx" << "";
        QTest::newRow("terms") << "tenon.json"
                               << shown(manifestWith(R"({"critic": false, "onePerson": true})"));
    }

    void anEditVoidsTheApproval()
    {
        QFETCH(QString, file);
        QFETCH(QString, text);
        const Office office(withoutCritic);
        QVERIFY(office.desk().approve());
        office.folder.write(file.toStdString(), text.toStdString());
        QVERIFY(!office.isCleared() && !office.desk().adopt());
        QVERIFY(review::recheckChange(office.workspace(), office.id, {}, writer));
        QCOMPARE(office.gate().stage, review::Gate::Stage::Ready);
        QVERIFY(!office.desk(writer).approve());
    }

    void aRegressionBlocks()
    {
        const Office office(withoutCritic);
        office.folder.write("rules/cap.fx", capRule(20));
        QVERIFY(review::recheckChange(office.workspace(), office.id, {}, writer));
        QCOMPARE(office.gate().blockers, Causes{"the checks have not passed"});
    }

    void anAddedCaseKeepsTheCritique()
    {
        const Office office;
        QVERIFY(office.critique(objection));
        QVERIFY(office.desk().dispose(office.gate().remarks.front().id, "accepted", "Intended")
                && office.desk().approve());
        const auto record = review::Record::read(office.workspace()).value();
        QVERIFY(review::keepCaseOf(office.workspace(), record.find(office.id).value()->seal,
                                   office.gate().remarks.front()));
        QVERIFY(review::recheckChange(office.workspace(), office.id, {}, writer));
        QCOMPARE(office.gate().stage, review::Gate::Stage::Ready);
        QVERIFY(review::recheckChange(office.workspace(), office.id, "Another reason.", writer));
        QCOMPARE(office.gate().blockers, Causes{"there is no critique yet"});
    }

    void theSecondChangeOnABaseIsCheckedAgain()
    {
        Office office(withoutCritic);
        const std::string first = office.id;
        office.folder.write("rules/cap.fx", capRule(100));
        office.folder.write("rules/fee.fx", "fee[rate -> 2].\n");
        office.id = review::openChange(office.workspace(), "The fee doubles.", writer).value();
        QVERIFY(office.desk().approve());
        office.folder.write("rules/fee.fx", "fee[rate -> 1].\n");
        const Desk other(office.workspace(), first, reader);
        QVERIFY(other.approve() && other.adopt());
        QCOMPARE(office.gate().blockers, Causes{"another change was adopted since the seal"});
        QVERIFY(review::recheckChange(office.workspace(), office.id, {}, writer));
        QVERIFY(office.desk().approve() && office.desk().adopt() && office.isCleared());
        QCOMPARE(office.folder.read("rules/cap.fx") + office.folder.read("rules/fee.fx"),
                 capRule(200) + "fee[rate -> 2].\n");
    }

    void alteredAndMissingEventsAreReported()
    {
        const Office office(withoutCritic);
        QVERIFY(office.desk().remark("Why?")
                && office.desk().dispose(office.gate().remarks.front().id, "upheld",
                                         "No reason given"));
        const std::string file = fs::relative(office.eventFile("disposed"), office.folder.root());
        const std::string text = office.folder.read(file);
        office.folder.write(file, shown(text).replace("upheld", "accepted").toStdString());
        QCOMPARE(audit::verifyWorkspace(office.workspace()).value().faults.at(0).code, "altered");
        office.folder.write(file, text);
        fs::remove(office.eventFile("remarked"));
        QCOMPARE(audit::verifyWorkspace(office.workspace()).value().faults.at(0).code,
                 "missing-event");
        QVERIFY(!office.desk().approve());
    }

    void twoWindowsLoseNoEvent()
    {
        const Office office(withoutCritic);
        const auto remarkOften = [&](const Actor& actor) {
            for (int number = 0; number < 5; ++number)
                std::ignore = office.desk(actor).remark(std::to_string(number));
        };
        auto other = std::async(std::launch::async, remarkOften, writer);
        remarkOften(reader);
        other.get();
        QCOMPARE(office.gate().remarks.size(), 10U);
        QCOMPARE(office.gate().blockers, Causes{"a remark is open"});
    }

    void twoClonesMerge()
    {
        const Office office(withoutCritic);
        const Scratch clone;
        const auto git = [](const fs::path& folder, std::vector<std::string> arguments) {
            arguments.insert(arguments.begin(), {"git", "-c", "user.name=Tester", "-c",
                                                 "user.email=tester@example.org"});
            return runProcess({arguments, folder}).value_or(ProcessResult{1}).exitCode == 0;
        };
        const auto commit = [&](const fs::path& folder) {
            return git(folder, {"add", "."}) && git(folder, {"commit", "-m", "Review"});
        };
        if (!git(office.folder.root(), {"init"}))
            QSKIP("git is not installed");
        QVERIFY(commit(office.folder.root())
                && git(clone.root(), {"clone", office.folder.root(), "."}));
        QVERIFY(office.desk().approve()
                && Desk(Workspace::open({clone.root()}).value(), office.id, {"Second reader"})
                       .approve());
        QVERIFY(commit(office.folder.root()) && commit(clone.root()));
        QVERIFY(
            git(office.folder.root(), {"pull", "--no-rebase", "--no-edit", clone.root(), "HEAD"}));
        QCOMPARE(office.gate().approvals.size(), 2U);
        QVERIFY(office.desk().adopt());
    }

    void aReviewerWithoutGitSendsOneFileBack()
    {
        const Office office(withoutCritic);
        const Scratch away;
        const auto there =
            away.write("there.json", review::exportChange(office.workspace(), office.id).value());
        QVERIFY(review::importChange(away / "desk", there).value().madeWorkspace);
        const Workspace remote = Workspace::open({away / "desk"}).value();
        QVERIFY(Desk(remote, office.id, reader).approve());
        const std::string parcel = review::exportChange(remote, office.id).value();
        QVERIFY(!review::importChange(office.folder.root(),
                                      away.write("cut.json", parcel.substr(0, 900))));
        QCOMPARE(review::importChange(office.folder.root(), away.write("back.json", parcel))
                     .value()
                     .newEvents,
                 1);
        QVERIFY(office.isCleared());
    }

    void signaturesTellPeopleApart()
    {
        if (!findProgram("ssh-keygen"))
            QSKIP("ssh-keygen is not installed");
        const Scratch keys;
        for (const char* name : {"w", "r", "x"})
            QVERIFY(
                runProcess({{"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", keys / name}}));
        const std::string signers =
            "w@example.org " + keys.read("w.pub") + "r@example.org " + keys.read("r.pub");
        const Office office(R"({"critic": false, "allowedSigners": "signers"})",
                            {"Writer", keys / "w"}, {"Reader", keys / "r"}, signers);
        QVERIFY(!office.desk(reader).approve());
        QVERIFY(!office.desk({"Reader", keys / "x"}).approve());
        QVERIFY(!office.desk({"Reader", keys / "w"}).approve());
        QVERIFY(office.desk({"Reader", keys / "r"}).approve() && office.isCleared());
        QVERIFY(audit::verifyWorkspace(office.workspace(), signers).value().faults.empty());
        QVERIFY(!audit::verifyWorkspace(office.workspace(), "x " + keys.read("x.pub"))
                     .value()
                     .faults.empty());
    }

    void aKilledAdoptionLeavesNoMix()
    {
        Office office(withoutCritic);
        office.folder.write("rules/fee.fx", "fee[rate -> 2].\n");
        QVERIFY(review::recheckChange(office.workspace(), office.id, {}, writer)
                && office.desk().approve());
        const auto rules = [&] {
            return office.folder.read("rules/cap.fx") + office.folder.read("rules/fee.fx");
        };
        const std::string approved = rules();
        office.folder.write("rules/cap.fx", capRule(100));
        office.folder.write("rules/fee.fx", "fee[rate -> 1].\n");
        const std::string old = rules();
        // Each try lives a little longer, until one gets through.
        for (int life = 1; office.eventFile("adopted").empty(); life += 1 + life / 12) {
            QVERIFY(life < 60'000);
            QProcess adoption;
            adoption.start(shown(programPath("tenon").string()),
                           {"review", "adopt", shown(office.folder.root().string()),
                            shown(office.id), "--by", "Reader"});
            if (adoption.waitForFinished(life))
                QCOMPARE(adoption.exitCode(), 0);
            adoption.kill();
            adoption.waitForFinished();
            QVERIFY(rules() == old || rules() == approved);
        }
        QCOMPARE(rules(), approved);
        QVERIFY(office.isCleared());
    }
};

TENON_TEST(GateTest)

} // namespace tenon::test

#include "gate_test.moc"
