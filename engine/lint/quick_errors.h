// The errors after a keystroke, at a cost that hardly depends on the size of the program.
#pragma once

#include "inspection.h"

namespace tenon {

/// Reads only the statements that differ between the two, and moves the other errors along. An
/// error that takes the whole program to see, such as a new negative cycle, waits for `inspect`.
Diagnostics quickErrors(const Inspection& before, const Workspace& now);

} // namespace tenon
