// The Cases mode: results, coverage, and the impact of an edit.
#pragma once

#include "ui/common/part.h"

namespace tenon::ui {

/// `ToPart` topics are "results", "coverage" and "impact".
Part casesMode();

} // namespace tenon::ui
