// The boxology notation of van Bekkum et al. (2021), with the generative model of de Boer et al.
#pragma once

#include "diagram.h"

namespace tenon {

/// Where arrows enter and leave a part of a boxology. For one node, both are that node.
struct BoxologyPart {
    std::size_t entry = 0;
    std::size_t exit = 0;
};

/// The same role and note are the same node.
std::size_t addBox(DiagramBuilder& boxology, Role role, const std::string& note);

/// A model, its inference, the raw reply, and the receipt that turns it into symbols.
BoxologyPart addModelCall(DiagramBuilder& boxology, const std::string& name);

/// Where the diagram breaks the notation: a solid arrow that touches no process, or text from a
/// model that reaches rules without a transformation.
std::vector<std::string> breachesOfNotation(const Diagram& boxology);

} // namespace tenon
