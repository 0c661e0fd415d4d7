// Diagrams as JSON: for other programs, and between the window and the child that lays out.
#pragma once

#include "geometry.h"
#include "graphview/model/diagram.h"

namespace tenon {

std::string toJsonText(const Diagram& diagram, const Geometry* geometry = nullptr);

/// Without places, rules and geometry. A newer version is refused.
Result<Diagram> readDiagram(const SourcePtr& source);

/// Of text that `toJsonText` wrote with a geometry.
std::optional<Geometry> readGeometry(std::string_view text);

} // namespace tenon
