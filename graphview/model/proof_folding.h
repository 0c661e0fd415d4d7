// Opens a proof graph from its goal, level by level, while there is room.
#pragma once

#include "viewpoint.h"

namespace tenon {

Diagram foldProof(const Diagram& whole, const Viewpoint& viewpoint);

} // namespace tenon
