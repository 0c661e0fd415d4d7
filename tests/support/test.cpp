#include "test.h"

#include <QApplication>
#include <QProcessEnvironment>
#include <QTemporaryDir>

#include <map>
#include <string>

namespace tenon::test {
namespace {

std::map<std::string, Factory>& testClasses()
{
    static std::map<std::string, Factory> classes;
    return classes;
}

/// Keeps tests away from the settings, caches, models and keys of whoever runs them.
void isolate(const QTemporaryDir& home)
{
    qputenv("HOME", home.path().toUtf8());
    for (const char* name :
         {"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"})
        qunsetenv(name);
    for (const QString& name : QProcessEnvironment::systemEnvironment().keys()) {
        if (name.startsWith("FRAMEX_") || name.endsWith("_API_KEY"))
            qunsetenv(qPrintable(name));
    }
    // After an uncaught exception, Qt Test would start a debugger over and over.
    qputenv("QTEST_DISABLE_STACK_DUMP", "1");
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
}

} // namespace

bool enrol(const std::filesystem::path& sourceFile, Factory make)
{
    return testClasses().emplace(sourceFile.stem().string(), std::move(make)).second;
}

std::filesystem::path projectPath(const std::filesystem::path& relative)
{
    return TENON_SOURCE_DIR / relative;
}

std::filesystem::path programPath(const std::filesystem::path& name)
{
    return QCoreApplication::applicationDirPath().toStdString() / name;
}

} // namespace tenon::test

int main(int argc, char** argv)
{
    const QTemporaryDir home;
    tenon::test::isolate(home);
    const QApplication application(argc, argv);

    QStringList arguments = QApplication::arguments();
    const std::string chosen = arguments.size() > 1 ? arguments.takeAt(1).toStdString() : "";
    const auto& classes = tenon::test::testClasses();
    if (!chosen.empty() && !classes.contains(chosen)) {
        qWarning("no test file here is called %s.cpp", chosen.c_str());
        return 2;
    }
    int failures = 0;
    for (const auto& [name, make] : classes) {
        if (chosen.empty() || name == chosen)
            failures += QTest::qExec(make().get(), arguments);
    }
    return failures == 0 ? 0 : 1;
}
