// Checks a boxology against its notation.
#pragma once

#include "graphview/model/diagram.h"

#include <fmt/format.h>

namespace tenon::test {

inline bool isProcess(const Diagram::Node& node)
{
    return node.role >= Role::Inference && node.role <= Role::Generation;
}

/// Where the diagram breaks the notation: a solid arrow that touches no process, or text from a
/// model that reaches rules without a transformation.
inline std::vector<std::string> breachesOfNotation(const Diagram& boxology)
{
    std::vector<std::string> breaches;
    std::set<std::size_t> modelText;
    for (const Diagram::Edge& edge : boxology.edges) {
        if (boxology.nodes[edge.from].role == Role::Inference)
            modelText.insert({edge.from, edge.to});
    }
    for (const Diagram::Edge& edge : boxology.edges) {
        const Diagram::Node& from = boxology.nodes[edge.from];
        const Diagram::Node& to = boxology.nodes[edge.to];
        if (!isProcess(from) && !isProcess(to))
            breaches.push_back(fmt::format("no process between {} and {}", from.id, to.id));
        if (modelText.contains(edge.from) && to.role == Role::Deduction)
            breaches.push_back(fmt::format("{} reaches {} untransformed", from.id, to.id));
    }
    return breaches;
}

} // namespace tenon::test
