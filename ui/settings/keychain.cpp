#include "keychain.h"

#include "engine/system/files.h"
#include "ui/common/settings.h"
#include "ui/common/text.h"

#include <QCoreApplication>
#include <QThread>
#include <qt6keychain/keychain.h>

#include <future>

namespace tenon::ui {
namespace {

constexpr const char* keychainService = "Tenon";
/// Which servers have a key is noted apart, so that no other makes the keychain ask to be unlocked.
constexpr const char* serversWithKeys = "keychain/servers";
constexpr std::chrono::minutes timeToUnlock{2};

QKeychain::Job* makeReadJob(const QString&)
{
    return new QKeychain::ReadPasswordJob(keychainService, qApp);
}

QKeychain::Job* makeWriteJob(const QString& key)
{
    if (key.isEmpty())
        return new QKeychain::DeletePasswordJob(keychainService, qApp);
    auto* job = new QKeychain::WritePasswordJob(keychainService, qApp);
    job->setTextData(key);
    return job;
}

Result<std::string> outcomeOfJob(QKeychain::Job* job)
{
    if (job->error() != QKeychain::NoError && job->error() != QKeychain::EntryNotFound) {
        return failure(environmentError(
            "keychain", "the system's keychain cannot be used (" + job->errorString().toStdString()
                            + "); put the key in an environment variable instead"));
    }
    const auto* read = qobject_cast<QKeychain::ReadPasswordJob*>(job);
    return read ? read->textData().toStdString() : std::string();
}

/// The keychain's jobs run on the interface's thread, while the caller's waits.
Result<std::string> runKeychainJob(QKeychain::Job* (*make)(const QString&),
                                   const std::string& origin, const std::string& key = {})
{
    Q_ASSERT(QThread::currentThread() != qApp->thread());
    const auto promise = std::make_shared<std::promise<Result<std::string>>>();
    auto outcome = promise->get_future();
    QMetaObject::invokeMethod(qApp, [=] {
        QKeychain::Job* job = make(toQt(key));
        job->setKey(toQt(origin));
        QObject::connect(job, &QKeychain::Job::finished,
                         [=] { promise->set_value(outcomeOfJob(job)); });
        job->start();
    });
    if (outcome.wait_for(timeToUnlock) != std::future_status::ready)
        return failure(environmentError("keychain", "the keychain did not answer; unlock it"));
    return outcome.get();
}

bool keychainHolds(const std::string& origin)
{
    return userSettings().value(serversWithKeys).toStringList().contains(toQt(origin));
}

std::optional<std::string> readFromKeychain(const std::string& origin)
{
    const std::string key =
        keychainHolds(origin) ? runKeychainJob(makeReadJob, origin).value_or("") : "";
    return key.empty() ? std::nullopt : std::optional(key);
}

Result<> writeToKeychain(const std::string& origin, const std::string& key)
{
    return runKeychainJob(makeWriteJob, origin, key).map([&](const std::string&) {
        QStringList servers = userSettings().value(serversWithKeys).toStringList();
        servers.removeAll(toQt(origin));
        if (!key.empty())
            servers.append(toQt(origin));
        userSettings().setValue(serversWithKeys, servers);
    });
}

} // namespace

Keychain systemKeychain()
{
    return {keychainHolds, readFromKeychain, writeToKeychain};
}

} // namespace tenon::ui
