#include "engine/session/session.h"
#include "engine/syntax/printer.h"
#include "engine/workspace/builtin_files.h"
#include "tests/support/test.h"

#include <QDir>

using namespace tenon;

namespace {

Sources allLibraries()
{
    Sources sources;
    for (const std::string& name : libraryNames())
        sources.push_back(librarySource(name).value());
    return sources;
}

} // namespace

class LibraryTest : public QObject {
    Q_OBJECT

private slots:
    /// NAME.*.fx states what the library NAME must do, alone and beside all the others.
    void meetsItsExpectations_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("library");
        const QDir folder(test::projectPath("tests/patterns/library"));
        for (const QFileInfo& file : folder.entryInfoList({"*.test.fx"})) {
            QTest::addRow("%s with all", qPrintable(file.fileName())) << file.filePath() << "";
            if (file.baseName() != "together")
                QTest::newRow(qPrintable(file.fileName())) << file.filePath() << file.baseName();
        }
    }

    void meetsItsExpectations()
    {
        QFETCH(QString, path);
        QFETCH(QString, library);
        QFile file(path);
        QVERIFY(file.open(QFile::ReadOnly));
        Sources sources = library.isEmpty() ? allLibraries()
                                            : Sources{librarySource(library.toStdString()).value()};
        sources.push_back(makeSource(path.toStdString(), file.readAll().toStdString()));

        const auto session = Session::load(sources);
        QVERIFY2(session, session ? "" : toReport(session.error().front()).c_str());
        for (const Diagnostic& warning : session->warnings())
            QFAIL(toReport(warning).c_str());
        QVERIFY(!session->program().expectations.empty());
        for (const Expectation& each : session->program().expectations)
            QVERIFY2(session->ask(each.goal)->truth == each.expected,
                     toText(each.goal.place).c_str());
    }

    void noTwoRequestsTie()
    {
        Sources sources = allLibraries();
        QCOMPARE(sources.size(), 13U);
        sources.push_back(makeSource("main.fx", "world closed."));
        const Session session = Session::load(sources).value();

        std::map<std::int64_t, std::string> owners;
        for (const RulePtr& rule : session.program().rules) {
            if (!rule->external)
                continue;
            const auto& fields = rule->external->fields;
            const auto order =
                std::ranges::find(fields, Value::identifier("tool#order"),
                                  [](const ast::Atom& field) { return field.name.value; });
            QVERIFY2(order != fields.end(), rule->text.c_str());
            const std::int64_t number = order->terms.back().value.asInteger();
            const std::string owner = rule->place.file() + " " + rule->external->request.name;
            QVERIFY(number > 1);
            QCOMPARE(owners.try_emplace(number, owner).first->second, owner);
        }
    }
};

TENON_TEST(LibraryTest)
#include "library_test.moc"
