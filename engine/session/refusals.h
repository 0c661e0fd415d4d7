// A rule can refuse its own program, as a library does when it is used in a way that cannot work:
//     ?X[frame#refused -> "is both A and B; make it two objects"] <- ?X:A AND ?X:B.
#pragma once

#include "session.h"

namespace tenon {

/// The error for the first object that is refused, at the last premise that led to it.
std::optional<Diagnostic> refusalIn(const Session& session);

} // namespace tenon
