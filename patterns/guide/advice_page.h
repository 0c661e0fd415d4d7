// The guide's advice as one web page that needs no other file.
#pragma once

#include "graphview/layout/geometry.h"
#include "graphview/model/diagram.h"
#include "guide.h"

#include <functional>

namespace tenon {

/// With the boxology and the proof of each pattern. `geometryOf` lays a diagram out.
Result<std::string> advicePage(const Advice& advice,
                               const std::function<Result<Geometry>(const Diagram&)>& geometryOf);

} // namespace tenon
