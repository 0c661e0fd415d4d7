#include "git_history.h"

#include "engine/system/process.h"

#include <sstream>

namespace tenon::review {
namespace {

std::optional<std::string> askGit(const std::filesystem::path& root,
                                  std::vector<std::string> arguments, std::string_view input = {})
{
    arguments.insert(arguments.begin(), "git");
    const auto run = runProcess({.arguments = std::move(arguments), .folder = root}, input);
    return run && run->exitCode == 0 ? std::optional(run->output) : std::nullopt;
}

} // namespace

Edition committedEdition(const Workspace& workspace, Edition present)
{
    const auto committed = [&](const std::string& name) -> SourcePtr {
        const auto text = askGit(workspace.root(), {"cat-file", "blob", "HEAD:./" + name});
        return text ? makeSource(name, *text) : nullptr;
    };
    Manifest manifest = workspace.manifest();
    if (const SourcePtr old = committed(std::string(Manifest::fileName)))
        manifest = Manifest::parse(old).value_or(manifest);
    present.libraries = manifest.libraries();
    present.decisions = manifest.decisions();
    present.programs.clear();
    for (const std::string& place : manifest.programs()) {
        std::istringstream names(
            askGit(workspace.root(), {"ls-tree", "-r", "-z", "--name-only", "HEAD", "--", place})
                .value_or(""));
        for (std::string name; std::getline(names, name, '\0');) {
            if (name.ends_with(".fx") && !name.ends_with(".test.fx"))
                present.programs.push_back(committed(name));
        }
    }
    std::erase(present.programs, nullptr);
    return present;
}

std::map<std::string, std::string> eventsOnlyInGit(const std::filesystem::path& root,
                                                   const std::set<std::string>& present)
{
    // A line is "OBJECT PATH". Without the full history, a merge that drops a file would hide it.
    std::istringstream objects(
        askGit(root, {"rev-list", "--objects", "--full-history", "HEAD", "--", "changes"})
            .value_or(""));
    std::string wanted;
    for (std::string object, path; objects >> object && std::getline(objects, path);) {
        const std::filesystem::path file = path;
        const std::string name = file.parent_path().filename() / file.filename();
        if (name.ends_with(".json") && !present.contains(name))
            wanted.append(object).append(" ").append(name).append("\n");
    }
    std::map<std::string, std::string> events;
    if (wanted.empty())
        return events;
    std::istringstream blobs(
        askGit(root, {"cat-file", "--batch=%(objectsize) %(rest)"}, wanted).value_or(""));
    std::size_t size = 0;
    for (std::string name; blobs >> size && std::getline(blobs.ignore(), name);) {
        events[name].resize(size);
        blobs.read(events[name].data(), static_cast<std::streamsize>(size));
    }
    return events;
}

} // namespace tenon::review
