#include "signature.h"

#include "engine/models/settings.h"
#include "engine/system/digest.h"
#include "engine/system/files.h"
#include "engine/system/process.h"

#include <fmt/format.h>

#include <mutex>

namespace tenon::review {
namespace {

/// Keeps a signature of an event from passing for one of a commit, and the reverse.
constexpr const char* signatureNamespace = "tenon-review";

std::string firstLineOf(const std::string& text)
{
    return text.substr(0, text.find_first_of("\r\n"));
}

std::string gitSetting(const std::filesystem::path& folder, const char* type, const char* name)
{
    const auto run =
        runProcess({.arguments = {"git", "config", type, "--get", name}, .folder = folder});
    return run && run->exitCode == 0 ? firstLineOf(run->output) : std::string();
}

Result<std::string> askForSigner(std::string_view message, const std::string& signature,
                                 const std::string& allowedSigners)
{
    const auto folder = TemporaryFolder::make();
    if (!folder)
        return failure(folder.error());
    const std::string signersFile = folder->path() / "signers";
    const std::string signatureFile = folder->path() / "signature";
    const auto found =
        writeFile(signersFile, allowedSigners, {.waitForDisk = false})
            .and_then([&] { return writeFile(signatureFile, signature, {.waitForDisk = false}); })
            .and_then([&] {
                return runProcess({{"ssh-keygen", "-Y", "find-principals", "-f", signersFile, "-s",
                                    signatureFile}});
            });
    if (!found)
        return failure(found.error());
    if (found->exitCode != 0)
        return failure(
            {.code = "signature", .message = "its key is not among the allowed signers"});
    const std::string principal = firstLineOf(found->output);
    const auto checked = runProcess({{"ssh-keygen", "-Y", "verify", "-f", signersFile, "-I",
                                      principal, "-n", signatureNamespace, "-s", signatureFile}},
                                    message);
    if (!checked)
        return failure(checked.error());
    if (checked->exitCode != 0)
        return failure({.code = "signature", .message = "its signature does not match it"});
    return principal;
}

} // namespace

Actor configuredActor(const std::filesystem::path& folder)
{
    Actor actor{gitSetting(folder, "--no-type", "user.name")};
    if (const auto key = environmentVariable("TENON_SIGNING_KEY"))
        actor.key = *key;
    else if (gitSetting(folder, "--no-type", "gpg.format") == "ssh"
             && gitSetting(folder, "--bool", "commit.gpgsign") == "true")
        actor.key = gitSetting(folder, "--path", "user.signingkey");
    return actor;
}

Result<std::string> sign(const std::filesystem::path& key, std::string_view message)
{
    const auto run =
        runProcess({{"ssh-keygen", "-Y", "sign", "-n", signatureNamespace, "-f", key}}, message);
    if (!run)
        return failure(run.error());
    if (run->exitCode != 0)
        return failure(
            environmentError("signature", fmt::format("cannot sign with '{}': {}", key.string(),
                                                      firstLineOf(run->errors))));
    return run->output;
}

Result<std::string> signerOf(std::string_view message, const std::string& signature,
                             const std::string& allowedSigners)
{
    // The record is read at every step, and each check starts two programs.
    static std::mutex mutex;
    static std::map<std::string, std::string> principals;
    const std::string question = sha256(message) + sha256(signature) + sha256(allowedSigners);
    const std::lock_guard lock(mutex);
    if (const auto known = principals.find(question); known != principals.end())
        return known->second;
    return askForSigner(message, signature, allowedSigners).map([&](const std::string& principal) {
        return principals[question] = principal;
    });
}

} // namespace tenon::review
