// Cuts a diagram of any size down to what a person can read, and Graphviz can lay out at once.
#pragma once

#include "diagram.h"

#include <limits>
#include <map>

namespace tenon {

struct Viewpoint {
    static constexpr std::size_t allNodes = std::numeric_limits<std::size_t>::max();

    /// By a file's name; in a proof, by a step's id. Unless named here, only libraries are folded.
    std::map<std::string, bool> folded;
    std::string focus;      ///< the id of the node whose neighbourhood is wanted
    std::size_t radius = 4; ///< in edges: two rules each way
    /// 0 for what suits the kind of diagram. With `allNodes`, nothing is folded unasked.
    std::size_t mostNodes = 0;

    bool isFolded(const std::string& file) const;
};

/// Its remark says what was folded or left out.
Diagram viewOf(const Diagram& whole, const Viewpoint& viewpoint = {});

/// The nodes whose text holds `text`, in any case of ASCII. Those of just that name come first.
std::vector<std::size_t> findNodes(const Diagram& diagram, std::string_view text);

/// The node that best stands for the statement at `place`.
std::optional<std::size_t> nodeAt(const Diagram& diagram, const Place& place);

/// A viewpoint from which that node of `whole` is seen, changed no more than need be.
Viewpoint revealing(const Diagram& whole, Viewpoint viewpoint, std::size_t node);

} // namespace tenon
