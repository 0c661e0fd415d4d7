// The Edit mode: files and outline at the left, the editor, and the results of the run below it.
#pragma once

#include "ui/common/part.h"

namespace tenon::ui {

/// Shows `ToSource` and `ToFile`. A topic is a page, such as "timeline", or "FILE:LINE".
Part editMode();

} // namespace tenon::ui
