// Shortens, wraps and measures a node's text. No font is opened, so every machine agrees.
#pragma once

#include "geometry.h"
#include "graphview/model/diagram.h"

#include <string>
#include <string_view>

namespace tenon {

struct Typeface {
    double size = 12;
    bool bold = false;
    bool muted = false;

    double lineHeight() const { return size + 4; }
};

inline constexpr Typeface edgeTypeface{.size = 11};

struct TypesetLine {
    std::string text;
    Typeface face;
    double y = 0;  ///< of its middle, from the node's centre
    int line = -1; ///< which of the node's `lines` it is, if any
};

struct TypesetNode {
    Extent extent;
    std::vector<TypesetLine> lines;
};

TypesetNode typeset(const Diagram::Node& node);

/// On one line and at most `width` wide. It is valid UTF-8 that XML accepts.
std::string fitted(std::string_view text, const Typeface& face, double width);
/// A little more than Inter needs.
double widthOf(std::string_view text, const Typeface& face);

} // namespace tenon
