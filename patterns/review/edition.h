// The rules at one moment, with the settings that an approval of them depends on.
#pragma once

#include "engine/workspace/workspace.h"

#include <nlohmann/json_fwd.hpp>

namespace tenon::review {

/// The manifest's section "review".
struct Terms {
    bool onePerson = false; ///< an author may approve their own change
    bool critic = true;     ///< false for a team that has no model
    std::string signers;    ///< the text of the allowed-signers file; if any, all must sign
};

struct Edition {
    Sources programs;
    std::vector<std::string> libraries;
    Terms terms;

    /// Line ends play no part in these, since git may change them.
    std::string digest() const;
    bool hasSameRules(const Edition& other) const;
    bool hasSameSettings(const Edition& other) const;

    /// Null if it has no such file.
    SourcePtr program(std::string_view name) const;
};

Result<Edition> editionOf(const Workspace& workspace);

nlohmann::json editionJson(const Edition& edition);
Edition editionFrom(const nlohmann::json& json);

/// The programs as git's HEAD has them. Nothing without git, or if it has none of them.
std::optional<Sources> committedPrograms(const Workspace& workspace);

/// What `ours` did to `base`, done to `theirs`. Fails where both changed the same lines.
Result<Sources> mergePrograms(const Edition& base, const Edition& ours, const Edition& theirs);

/// Makes `programs` the workspace's in one step: a kill leaves the old files or the new.
Result<> installPrograms(const Workspace& workspace, const Sources& programs);

std::string withoutCarriageReturns(std::string_view text);

} // namespace tenon::review
