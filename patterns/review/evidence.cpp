#include "evidence.h"

#include "edition.h"
#include "engine/system/digest.h"
#include "engine/system/files.h"
#include "engine/system/json_text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tenon::review {
namespace {

bool liesInside(const Workspace& workspace, const std::string& name)
{
    std::error_code error;
    const auto real = std::filesystem::canonical(workspace.pathOf(name), error);
    return !error && staysInside(std::filesystem::relative(real, workspace.root(), error).string());
}

/// What each file serves as, by its name.
std::map<std::string, std::string> usesOfEvidence(const Workspace& workspace)
{
    std::map<std::string, std::string> uses;
    const nlohmann::json mappings = workspace.manifest().section("tables");
    for (const nlohmann::json& mapping : mappings) {
        const std::string items = textOf(memberOf(mapping, "items"), "table");
        if (liesInside(workspace, items) && !items.empty())
            uses[items] = "line items";
    }
    for (const std::string& table : workspace.tables())
        uses[table] = "table";
    for (auto& [table, use] : uses) {
        if (const nlohmann::json& mapping = memberOf(mappings, table); !mapping.is_null())
            use += ' ' + jsonText(mapping);
    }
    for (const SourcePtr& file : workspace.caseFiles())
        uses[file->name()] = "cases";
    for (const SourcePtr& file : workspace.inputs())
        uses[file->name()] = "input";
    for (const std::string& document : workspace.documents()) {
        if (liesInside(workspace, document)) // any other is never read
            uses[document] = "document";
    }
    for (const std::string& run : workspace.receiptNames()) {
        if (receiptsFileOf(run) == receiptsFileOf(workspace.manifest().receipts()))
            uses[receiptsFileOf(run)] = "the run";
        else if (uses.contains(fmt::format("cases/{}.test.fx", run)))
            uses[receiptsFileOf(run)] = "receipts";
    }
    return uses;
}

std::string evidenceText(const Workspace& workspace, const std::string& name)
{
    if (name.ends_with(".fx"))
        return workspace.file(name)
            .map([](const SourcePtr& file) { return withoutCarriageReturns(file->text()); })
            .value_or("");
    return withoutCarriageReturns(readBytes(workspace.pathOf(name)).value_or(""));
}

} // namespace

std::vector<std::string> evidenceFiles(const Workspace& workspace)
{
    std::vector<std::string> names;
    for (const auto& [name, use] : usesOfEvidence(workspace))
        names.push_back(name);
    return names;
}

nlohmann::json evidenceOf(const Workspace& workspace)
{
    auto evidence = nlohmann::json::object();
    for (const auto& [name, use] : usesOfEvidence(workspace)) {
        const std::string text = evidenceText(workspace, name);
        evidence[name] = {{"digest", sha256(text)}, {"size", text.size()}, {"use", use}};
    }
    return evidence;
}

Revisions revisionsSince(const Workspace& workspace, const nlohmann::json& earlier)
{
    Revisions revisions;
    const auto uses = usesOfEvidence(workspace);
    for (const auto& [name, entry] : earlier.items()) {
        const nlohmann::json& size = memberOf(entry, "size");
        const std::string text = uses.contains(name) ? evidenceText(workspace, name) : "";
        if (!uses.contains(name))
            revisions.rewritten.push_back(name + " is gone, or no longer used");
        else if (uses.at(name) != textOf(entry, "use"))
            revisions.rewritten.push_back(name + " is read in another way; see tenon.json");
        else if (!size.is_number_unsigned()
                 || sha256(text.substr(0, size.get<std::size_t>())) != textOf(entry, "digest"))
            revisions.rewritten.push_back(name + " was revised");
        else if (size != text.size())
            revisions.addedTo.push_back(name + " was added to");
    }
    return revisions;
}

} // namespace tenon::review
