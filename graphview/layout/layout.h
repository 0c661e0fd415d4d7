// Gives a diagram its geometry, with Graphviz.
#pragma once

#include "geometry.h"
#include "graphview/model/diagram.h"

#include <stop_token>

namespace tenon {

/// Beyond this, `dot` takes minutes.
inline constexpr std::size_t mostNodesToLayOut = 6000;

/// Loads Graphviz into this process. It cannot be stopped, and only one thread may call it.
Result<Geometry> layOut(const Diagram& diagram);

/// In a child `tenon`, which a stop request kills. That program stands beside this one.
Result<Geometry> layOutInChild(const Diagram& diagram, const std::stop_token& stop);

} // namespace tenon
