// All besides the rules that shapes a change's checks and impact: cases, inputs, receipts and
// documents, and how the manifest has each of them read.
#pragma once

#include "engine/workspace/workspace.h"

#include <nlohmann/json_fwd.hpp>

namespace tenon::review {

std::vector<std::string> evidenceFiles(const Workspace& workspace);

/// For each of those, its digest, its size and its use.
nlohmann::json evidenceOf(const Workspace& workspace);

struct Revisions {
    /// A line for each file that is gone, is used otherwise, or was changed within.
    std::vector<std::string> rewritten;
    std::vector<std::string> addedTo; ///< a line for each that has only grown
};

/// Since `evidenceOf` gave `earlier`.
Revisions revisionsSince(const Workspace& workspace, const nlohmann::json& earlier);

} // namespace tenon::review
