// The inspector's Proof tab: why an answer holds or does not, and what would move it.
#pragma once

#include "ui/common/part.h"

namespace tenon::ui {

Part proofPanel();

} // namespace tenon::ui
