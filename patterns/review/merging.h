// Lays a change on rules that have moved since it was made.
#pragma once

#include "edition.h"

namespace tenon::review {

/// What `ours` did to `base`, done to `theirs`. Fails where both changed the same lines.
Result<Sources> mergePrograms(const Edition& base, const Edition& ours, const Edition& theirs);

} // namespace tenon::review
