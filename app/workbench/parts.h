// What the window is made of. A new mode or panel is a folder in ui/ and a line here.
#pragma once

#include "ui/cases/cases_mode.h"
#include "ui/common/part.h"
#include "ui/desk/desk_panel.h"
#include "ui/diagrams/diagrams_mode.h"
#include "ui/draft/draft_mode.h"
#include "ui/edit/edit_mode.h"
#include "ui/guide/guide_mode.h"
#include "ui/policy/policy_panel.h"
#include "ui/proof/proof_panel.h"
#include "ui/reference/reference_panel.h"
#include "ui/review/review_mode.h"
#include "ui/run/receipt_panel.h"

#include <vector>

namespace tenon::ui {

/// In the order of the mode bar and of the inspector's tabs.
inline std::vector<Part> allParts()
{
    return {
        // Modes: edit, cases, diagrams, draft, review, guide
        editMode(),
        casesMode(),
        diagramsMode(),
        draftMode(),
        reviewMode(),
        guideMode(),

        // Panels: policy, proof, receipt, desk, reference
        policyPanel(),
        proofPanel(),
        receiptPanel(),
        deskPanel(),
        referencePanel(),
    };
}

} // namespace tenon::ui
