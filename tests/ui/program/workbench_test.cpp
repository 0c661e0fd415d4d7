#include "engine/system/process.h"
#include "tests/support/test.h"

#include <QFile>
#include <QImage>
#include <QTemporaryDir>

namespace tenon::test {

class WorkbenchProgramTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    const QString m_example = QString::fromStdString(projectPath("resources/examples/expenses"));

    ProcessResult start(const QStringList& arguments) const
    {
        Command command{{programPath("tenon-workbench")},
                        m_folder.path().toStdString(),
                        {{"QT_QPA_PLATFORM", "offscreen"}}};
        for (const QString& argument : arguments)
            command.arguments.push_back(argument.toStdString());
        return runProcess(command).value();
    }

private slots:
    void screenshotShowsWhatWasAskedFor()
    {
        QCOMPARE(start({m_example, "--screenshot", "plain.png"}).exitCode, 0);
        QCOMPARE(start({m_example, "--explain", "c4[decision -> approved]", "--theme", "dark",
                        "--size", "1400x800", "--screenshot", "proof.png"})
                     .exitCode,
                 0);
        const QImage plain(m_folder.filePath("plain.png"));
        const QImage proof(m_folder.filePath("proof.png"));
        QCOMPARE(plain.size(), QSize(1280, 720));
        QCOMPARE(proof.size(), QSize(1400, 800));
        QVERIFY(plain.pixelColor(200, 600).lightness() > 200
                && proof.pixelColor(200, 700).lightness() < 60);
    }

    void badUsageIsNamed_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("message");
        QTest::newRow("mode") << QStringList{m_example, "--mode", "paint"} << "no mode 'paint'";
        QTest::newRow("no workspace") << QStringList{"--mode", "edit"} << "needs a workspace";
        QTest::newRow("path") << QStringList{"nowhere"} << "nowhere";
        QFile torn(m_folder.filePath("torn.tenon-change"));
        QVERIFY(torn.open(QFile::WriteOnly) && torn.write("{\"format\": \"tenon ch") > 0);
        QTest::newRow("broken change") << QStringList{"torn.tenon-change"} << "torn.tenon-change";
        QTest::newRow("no change") << QStringList{"none.tenon-change"} << "none.tenon-change";
        QTest::newRow("option") << QStringList{"--colour"} << "colour";
        QTest::newRow("size") << QStringList{"--size", "big"} << "1280x720";
        QTest::newRow("limit") << QStringList{"--max-memory", "lots"} << "such as 500000 or 512M";
        QTest::newRow("fact") << QStringList{m_example, "--explain", "c4["} << "[syntax]";
    }

    void badUsageIsNamed()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QString, message);
        const ProcessResult result = start(arguments << "--screenshot" << "never.png");
        QCOMPARE(result.exitCode, 2);
        QVERIFY2(QString::fromStdString(result.errors).contains(message), result.errors.c_str());
        QVERIFY(!QFile::exists(m_folder.filePath("never.png")));
    }
};

TENON_TEST(WorkbenchProgramTest)

} // namespace tenon::test

#include "workbench_test.moc"
