// What the window is made of. A new mode or panel is a folder in ui/ and a line here.
#pragma once

#include "ui/common/part.h"
#include "ui/proof/proof_panel.h"

#include <vector>

namespace tenon::ui {

/// In the order of the mode bar and of the inspector's tabs.
inline std::vector<Part> allParts()
{
    return {
        // Modes: edit, cases, diagrams, draft, review, guide

        // Panels: proof, receipt, policy, reference
        proofPanel(),
    };
}

} // namespace tenon::ui
