// All besides the rules that shapes a change's checks and impact: cases, inputs, receipts and
// documents, and how the manifest has each of them read.
#pragma once

#include "engine/workspace/workspace.h"

#include <nlohmann/json_fwd.hpp>

namespace tenon::review {

std::vector<std::string> evidenceFiles(const Workspace& workspace);

/// For each of those, its digest, its size and its use.
nlohmann::json evidenceOf(const Workspace& workspace);

/// A line for each file of `earlier` that is gone, is used otherwise, or was changed other than by
/// adding to its end.
std::vector<std::string> revisedEvidence(const Workspace& workspace, const nlohmann::json& earlier);

} // namespace tenon::review
