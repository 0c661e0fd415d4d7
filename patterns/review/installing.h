// Puts adopted rules in the place of the old ones.
#pragma once

#include "edition.h"

namespace tenon::review {

/// Makes `programs` the workspace's in one step: a kill leaves the old files or the new.
Result<> installPrograms(const Workspace& workspace, const Sources& programs);

} // namespace tenon::review
