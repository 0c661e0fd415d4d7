// The lints' findings that a change of the rules brings with it.
#pragma once

#include "engine/workspace/workspace.h"

namespace tenon::author {

/// All that `tenon check` reports.
Diagnostics findingsOf(const Workspace& workspace, const std::stop_token& stop);

/// Those of `after` that are not among the `known` ones, wherever their text has moved to.
Diagnostics newFindings(const Diagnostics& known, Diagnostics after);

} // namespace tenon::author
