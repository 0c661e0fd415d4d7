// Checks hashes, signatures and quotes, and derives the conclusions again. It asks no model.
#pragma once

#include "engine/workspace/workspace.h"

namespace tenon::audit {

struct Verification {
    Diagnostics faults;             ///< empty if all is sound
    std::vector<std::string> notes; ///< what was checked, and what that cannot show
};

// `signers` is an allowed-signers text that the auditor trusts; it may be empty.

Result<Verification> verifyBundle(std::string_view page, const std::string& signers = {},
                                  const std::stop_token& stop = {});
Result<Verification> verifyWorkspace(const Workspace& workspace, const std::string& signers = {},
                                     const std::stop_token& stop = {});

} // namespace tenon::audit
