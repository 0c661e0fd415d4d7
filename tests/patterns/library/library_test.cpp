// NAME.*.fx states what the library NAME must do, alone and beside all the others. A comment
// "// Row: WORDS" names the expectations below it.
#include "libraries.h"
#include "tests/support/scratch.h"

#include <QDir>
#include <QRegularExpression>

#include <fmt/format.h>

namespace tenon::test {
namespace {

struct NamedRow {
    QString name;
    std::size_t begin = 0;
    std::size_t end = std::string::npos;
};

std::vector<NamedRow> namedRowsOf(const QByteArray& text)
{
    static const QRegularExpression heading("^// Row: (.*)$", QRegularExpression::MultilineOption);
    std::vector<NamedRow> rows;
    for (const auto& match : heading.globalMatch(QString::fromLatin1(text))) {
        std::size_t begin = 0;
        if (!rows.empty())
            begin = rows.back().end = static_cast<std::size_t>(match.capturedStart());
        rows.push_back({QString::fromUtf8(match.captured(1).toLatin1()), begin});
    }
    return rows.empty() ? std::vector<NamedRow>{{"all"}} : rows;
}

QByteArray bytesOf(const QString& path)
{
    QFile file(path);
    return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
}

/// What a source of the Fail-Safe Union can do with the case `c`; "{0}" is its name.
constexpr std::array sourceBehaviours{
    R"({0}:fs#RuleSource. c[fs#says({0}) -> "release"].)",
    R"({0}:fs#RuleSource. c[fs#says({0}) -> "block"].)",
    R"({0}:fs#RuleSource.)",
    R"({0}:fs#ModelSource.)",
    R"({0}:fs#ModelSource. screen(c, {0})[tool#status -> "succeeded"; result("verdict") -> "release"].)",
    R"({0}:fs#ModelSource. screen(c, {0})[tool#status -> "succeeded"; result("verdict") -> "block"].)",
    R"({0}:fs#ModelSource. screen(c, {0})[tool#status -> "succeeded"; result("verdict") -> "fine"].)",
    R"({0}:fs#ModelSource. screen(c, {0})[tool#status -> "failed"; tool#errorKind -> "http"].)",
    R"({0}:fs#ModelSource. screen(c, {0})[tool#status -> "failed"; tool#errorKind -> "malformed"].)"};

/// 0 without an outcome, which then has its reason.
void readRankOfOutcome(const Session& session, std::int64_t& rank)
{
    const Value subject = Value::identifier("c");
    const std::vector<Value> outcomes = session.values(subject, "fs#outcome");
    QCOMPARE(outcomes.size() + session.values(subject, "fs#misconfigured").size(), 1U);
    rank = outcomes.empty() ? 0 : session.values(outcomes[0], "fs#rank").at(0).asInteger();
}

/// Tries every sequence of up to `more` further sources.
void addEachSource(const Session& session, int more)
{
    std::int64_t before = 0;
    readRankOfOutcome(session, before);
    for (std::size_t i = 0; more > 0 && i < sourceBehaviours.size(); ++i) {
        const std::string source =
            fmt::format(fmt::runtime(sourceBehaviours[i]), fmt::format("source{}", more));
        Session larger = session.fork();
        QVERIFY(larger.add(makeSource("more.fx", source)));
        std::int64_t after = 0;
        readRankOfOutcome(larger, after);
        QVERIFY2(after >= before, source.c_str());
        addEachSource(larger, more - 1);
    }
}

} // namespace

class LibraryTest : public QObject {
    Q_OBJECT

    const Checked<Session>& sessionOf(const QString& path, bool withAll)
    {
        const auto known = m_sessions.find({path, withAll});
        if (known != m_sessions.end())
            return known->second;
        const Sources sources = withLibraries(
            withAll ? libraryNames() : std::vector{QFileInfo(path).baseName().toStdString()},
            bytesOf(path).toStdString(), path.toStdString());
        return m_sessions.emplace(std::pair(path, withAll), Session::load(sources)).first->second;
    }

    std::map<std::pair<QString, bool>, Checked<Session>> m_sessions;

private slots:
    void meetsItsExpectations_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<std::size_t>("begin");
        QTest::addColumn<std::size_t>("end");
        const QDir folder(projectPath("tests/patterns/library"));
        for (const QFileInfo& file : folder.entryInfoList({"*.test.fx"})) {
            for (const NamedRow& row : namedRowsOf(bytesOf(file.filePath()))) {
                QTest::addRow("%s: %s", qPrintable(file.fileName().remove(".test.fx")),
                              qUtf8Printable(row.name))
                    << file.filePath() << row.begin << row.end;
            }
        }
    }

    void meetsItsExpectations()
    {
        QFETCH(QString, path);
        QFETCH(std::size_t, begin);
        QFETCH(std::size_t, end);
        for (const bool withAll : {true, QFileInfo(path).baseName() == "together"}) {
            const Checked<Session>& session = sessionOf(path, withAll);
            QVERIFY2(session, session ? "" : toReport(session.error().front()).c_str());
            for (const Diagnostic& warning : session->warnings())
                QFAIL(toReport(warning).c_str());
            int checked = 0;
            for (const Expectation& each : session->program().expectations) {
                if (each.goal.place.span.begin < begin || each.goal.place.span.begin >= end)
                    continue;
                QVERIFY2(session->ask(each.goal)->truth == each.expected,
                         toText(each.goal.place).c_str());
                ++checked;
            }
            QVERIFY(checked > 0);
        }
    }

    void failsafeNeverLoosensWhenASourceIsAdded_data()
    {
        QTest::addColumn<QString>("mode");
        QTest::newRow("strict") << "strict";
        QTest::newRow("floor") << "floor";
    }

    void failsafeNeverLoosensWhenASourceIsAdded()
    {
        QFETCH(QString, mode);
        const QString program = R"(world open. c:fs#Case. "release":fs#Verdict[fs#rank -> 1].
            "hold":fs#Verdict[fs#rank -> 2]. "block":fs#Verdict[fs#rank -> 3].
            fs#policy[fs#cautious -> "hold"; fs#mode -> "%1"].)";
        addEachSource(
            Session::load(withLibraries({"failsafe"}, program.arg(mode).toStdString())).value(), 3);
    }
};

TENON_TEST(LibraryTest)

} // namespace tenon::test

#include "library_test.moc"
