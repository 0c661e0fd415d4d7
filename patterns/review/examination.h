// The checks and the impact of a change. Its author works them out, and so does each approver.
#pragma once

#include "engine/witness/witness.h"
#include "record.h"
#include "watch.h"

#include <set>

namespace tenon::review {

inline constexpr std::string_view stillFailingTitle = "Cases that failed before, and still do";

struct Examination {
    std::vector<SealedCheck> checks;
    std::vector<Decision> compared;
    std::set<std::string> changedCases;
    std::set<std::string> witnesses;
    std::set<std::string> findings;        ///< each blocks until a reviewer clears it
    std::vector<std::string> expectations; ///< those of the case files
    std::string review;                    ///< what the critic reads
    nlohmann::json impact;

    /// Whether the seal leaves out no changed case and no finding. Witnesses differ by release.
    bool isShownBy(const Seal& seal) const;
};

/// Compares the decisions that either edition declares. Fails only if it is stopped.
Result<Examination> examine(const Workspace& workspace, const Record& record,
                            const std::string& change, const Versions<Edition>& editions,
                            const Watch& watch);

/// The workspace before and after a sealed change, as `impactOf` takes it.
Versions<Workspace> versionsOf(const Workspace& workspace, const Seal& seal);

} // namespace tenon::review
