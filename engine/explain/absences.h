// What a truth takes to be absent: state one of those things, and its present proof is gone.
#pragma once

#include "engine/session/session.h"

#include <stop_token>
#include <vector>

namespace tenon {

/// The goals that stand under a NOT or `unknown { }` somewhere in one proof of `branches`, which
/// have no variables. Empty if no branch is true.
Result<std::vector<Branch>> absencesBehind(const Session& session,
                                           const std::vector<Branch>& branches,
                                           const std::stop_token& stop = {});

} // namespace tenon
