// Checks hashes, signatures and quotes, and derives the conclusions again. It asks no model.
#pragma once

#include "dossier.h"

namespace tenon::audit {

struct Verification {
    Diagnostics faults;             ///< empty if all is sound
    std::vector<std::string> notes; ///< what was checked, and what that cannot show
    std::optional<Dossier> dossier; ///< of a sound bundle

    void addFault(std::string message)
    {
        faults.push_back({.code = "altered", .message = std::move(message)});
    }
};

/// `signers` is an allowed-signers text that the auditor trusts; it may be empty.
Result<Verification> verifyBundle(std::string_view file, const std::string& signers = {},
                                  const review::Watch& watch = {},
                                  const std::string& release = thisRelease());

/// `earlier` is a bundle or an exported change, whose events must all be in the record still.
Result<Verification> verifyWorkspace(const Workspace& workspace, const std::string& signers = {},
                                     const review::Watch& watch = {},
                                     std::string_view earlier = {});

} // namespace tenon::audit
