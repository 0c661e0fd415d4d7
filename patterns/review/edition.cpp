#include "edition.h"

#include "engine/system/digest.h"
#include "engine/system/files.h"
#include "engine/system/json_text.h"
#include "engine/system/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <set>

namespace tenon::review {
namespace {

namespace fs = std::filesystem;

Result<Terms> termsOf(const Workspace& workspace)
{
    const nlohmann::json section = workspace.manifest().section("review");
    Terms terms;
    for (const auto& [key, value] : section.items()) {
        if (key == "onePerson" && value.is_boolean()) {
            terms.onePerson = value;
        } else if (key == "critic" && value.is_boolean()) {
            terms.critic = value;
        } else if (key == "allowedSigners" && value.is_string()
                   && staysInside(value.get<std::string>())) {
            const auto text = readText(workspace.pathOf(value.get<std::string>()));
            if (!text)
                return failure(text.error());
            // Never empty, or emptying the file would switch signatures off.
            terms.signers = withoutCarriageReturns(*text) + '\n';
        } else {
            return failure(workspace.manifest().errorIn(
                "review", "'review' may hold 'onePerson' and 'critic', each true or false, and "
                          "'allowedSigners', a file inside the workspace"));
        }
    }
    return terms;
}

Edition normalised(Edition edition)
{
    for (SourcePtr& program : edition.programs)
        program = makeSource(program->name(), withoutCarriageReturns(program->text()));
    return edition;
}

bool isSameText(const SourcePtr& left, const SourcePtr& right)
{
    if (!left || !right)
        return left == right;
    return withoutCarriageReturns(left->text()) == withoutCarriageReturns(right->text());
}

/// The whole lines of `base` that differ in `text`, as one edit.
Edit editBetween(std::string_view base, std::string_view text)
{
    auto start = static_cast<std::size_t>(std::ranges::mismatch(base, text).in1 - base.begin());
    while (start > 0 && base[start - 1] != '\n')
        --start;
    std::size_t tail = 0;
    while (start + tail < std::min(base.size(), text.size())
           && base[base.size() - tail - 1] == text[text.size() - tail - 1])
        ++tail;
    while (tail > 0 && base.size() - tail > start && base[base.size() - tail - 1] != '\n')
        --tail;
    return {{static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(base.size() - tail)},
            std::string(text.substr(start, text.size() - tail - start))};
}

std::optional<std::string> mergeText(std::string_view base, std::string_view ours,
                                     std::string_view theirs)
{
    Edit first = editBetween(base, theirs);
    Edit second = editBetween(base, ours);
    if (second.span < first.span)
        std::swap(first, second);
    if (second.span.begin < first.span.end)
        return {};
    return fmt::format("{}{}{}{}{}", base.substr(0, first.span.begin), first.text,
                       base.substr(first.span.end, second.span.begin - first.span.end), second.text,
                       base.substr(second.span.end));
}

bool isProgramName(const Workspace& workspace, const std::string& name)
{
    const auto holdsIt = [&](const std::string& place) {
        const fs::path inside =
            fs::path(name).lexically_relative(fs::path(place).lexically_normal());
        return !inside.empty() && *inside.begin() != "..";
    };
    return staysInside(name) && name.ends_with(".fx")
           && std::ranges::any_of(workspace.manifest().programs(), holdsIt);
}

/// Null stands for a file that is to go.
using FileChanges = std::map<std::string, SourcePtr>;

Result<> applyTo(const fs::path& root, const FileChanges& changes)
{
    for (const auto& [name, source] : changes) {
        if (!source && std::remove((root / name).c_str()) != 0)
            return failure(fileError("remove", root / name, errno));
        if (auto written = source ? writeFile(root / name, source->text()) : Result<>(); !written)
            return written;
    }
    return {};
}

/// Changes a copy of the folder, and lets the two trade places.
Result<> swapFolder(const fs::path& root, const fs::path& folder, const FileChanges& changes)
{
    const auto staging = TemporaryFolder::make(root / "changes" / ".staging");
    if (!staging)
        return failure(staging.error());
    std::error_code error;
    fs::create_directories(root / folder, error);
    const fs::path live = fs::canonical(root / folder, error);
    const fs::path copy = staging->path() / folder;
    fs::copy(live, copy, fs::copy_options::recursive | fs::copy_options::copy_symlinks, error);
    if (error)
        return failure(fileError("copy", live, error.value()));
    for (const auto& [name, source] : changes) {
        if (fs::is_symlink(staging->path() / name, error)) // or the write would reach the live file
            fs::remove(staging->path() / name, error);
        if (!source && !fs::exists(staging->path() / name, error))
            continue;
        if (auto applied = applyTo(staging->path(), {{name, source}}); !applied)
            return applied;
    }
    if (renameat2(AT_FDCWD, copy.c_str(), AT_FDCWD, live.c_str(), RENAME_EXCHANGE) != 0)
        return failure(fileError("replace in one step", live, errno));
    return {};
}

} // namespace

std::string withoutCarriageReturns(std::string_view text)
{
    std::string result;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!text.substr(at).starts_with("\r\n"))
            result += text[at];
    }
    return result;
}

std::string Edition::digest() const
{
    return sha256(jsonText(editionJson(normalised(*this))));
}

bool Edition::hasSameRules(const Edition& other) const
{
    return Edition{programs}.digest() == Edition{other.programs}.digest();
}

bool Edition::hasSameSettings(const Edition& other) const
{
    return Edition{{}, libraries, terms}.digest()
           == Edition{{}, other.libraries, other.terms}.digest();
}

SourcePtr Edition::program(std::string_view name) const
{
    const auto found = std::ranges::find(programs, name, &Source::name);
    return found == programs.end() ? nullptr : *found;
}

Result<Edition> editionOf(const Workspace& workspace)
{
    return termsOf(workspace).map([&](Terms terms) {
        return Edition{workspace.programs(), workspace.manifest().libraries(), std::move(terms)};
    });
}

nlohmann::json editionJson(const Edition& edition)
{
    auto programs = nlohmann::json::array();
    for (const SourcePtr& program : edition.programs)
        programs.push_back({{"name", program->name()}, {"text", program->text()}});
    return {{"programs", programs},
            {"libraries", edition.libraries},
            {"onePerson", edition.terms.onePerson},
            {"critic", edition.terms.critic},
            {"signers", edition.terms.signers}};
}

Edition editionFrom(const nlohmann::json& json)
{
    Edition edition{.terms = {memberOf(json, "onePerson") == true,
                              memberOf(json, "critic") != false, textOf(json, "signers")}};
    for (const auto& program : memberOf(json, "programs"))
        edition.programs.push_back(makeSource(textOf(program, "name"), textOf(program, "text")));
    edition.libraries = stringsIn(memberOf(json, "libraries"));
    return edition;
}

std::optional<Sources> committedPrograms(const Workspace& workspace)
{
    const auto git = [&](std::vector<std::string> arguments) -> std::optional<std::string> {
        arguments.insert(arguments.begin(), "git");
        const auto run =
            runProcess({.arguments = std::move(arguments), .folder = workspace.root()});
        return run && run->exitCode == 0 ? std::optional(run->output) : std::nullopt;
    };
    Sources programs;
    for (const std::string& place : workspace.manifest().programs()) {
        const std::string names =
            git({"ls-tree", "-r", "-z", "--name-only", "HEAD", "--", place}).value_or("");
        for (std::size_t at = 0, end = 0; (end = names.find('\0', at)) != std::string::npos;
             at = end + 1) {
            const std::string name = names.substr(at, end - at);
            if (!name.ends_with(".fx") || name.ends_with(".test.fx"))
                continue;
            if (const auto text = git({"cat-file", "blob", "HEAD:./" + name}))
                programs.push_back(makeSource(name, *text));
        }
    }
    return programs.empty() ? std::nullopt : std::optional(programs);
}

Result<Sources> mergePrograms(const Edition& base, const Edition& ours, const Edition& theirs)
{
    std::vector<std::string> names;
    for (const Edition* edition : {&theirs, &ours}) {
        for (const SourcePtr& program : edition->programs) {
            if (std::ranges::count(names, program->name()) == 0)
                names.push_back(program->name());
        }
    }
    if (std::ranges::is_sorted(theirs.programs, {}, &Source::name))
        std::ranges::sort(names);
    Sources merged;
    for (const std::string& name : names) {
        const SourcePtr old = base.program(name);
        const SourcePtr mine = ours.program(name);
        const SourcePtr other = theirs.program(name);
        if (isSameText(old, mine) || isSameText(mine, other)) {
            merged.push_back(other);
        } else if (isSameText(old, other)) {
            merged.push_back(mine);
        } else if (const auto text = old && mine && other
                                         ? mergeText(old->text(), mine->text(), other->text())
                                         : std::nullopt) {
            merged.push_back(makeSource(name, *text));
        } else {
            return failure({.code = "conflict",
                            .message = fmt::format(
                                "the change and the present rules differ in the same part of '{}'; "
                                "make the edit again, and open a new change",
                                name)});
        }
    }
    std::erase(merged, nullptr);
    return merged;
}

Result<> installPrograms(const Workspace& workspace, const Sources& programs)
{
    const Edition present{workspace.programs()};
    FileChanges changes;
    for (const SourcePtr& program : present.programs)
        changes[program->name()] = nullptr;
    for (const SourcePtr& program : programs)
        changes[program->name()] = program;
    std::erase_if(changes, [&](const auto& change) {
        return isSameText(change.second, present.program(change.first));
    });

    std::set<fs::path> folders;
    for (const auto& [name, source] : changes) {
        if (!isProgramName(workspace, name))
            return failure(
                {.code = "not-a-program",
                 .message = fmt::format(
                     "the change would write '{}', which is not among the manifest's programs",
                     name)});
        folders.insert(*fs::path(name).begin());
    }
    if (changes.size() <= 1)
        return applyTo(workspace.root(), changes);
    if (folders.size() > 1) {
        return failure(environmentError(
            "scattered", "files in several top folders cannot be replaced in one step; "
                         "put the approved text in place yourself, and adopt again"));
    }
    return swapFolder(workspace.root(), *folders.begin(), changes);
}

} // namespace tenon::review
