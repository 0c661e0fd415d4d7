// The boxology notation of van Bekkum et al. (2021), with the generative model of de Boer et al.
#pragma once

#include "diagram.h"

namespace tenon {

/// Where arrows enter and leave a part of a boxology. For one node, both are that node.
struct BoxologyPart {
    std::size_t entry = 0;
    std::size_t exit = 0;
    std::size_t text = 0; ///< of a model call: what the model writes
};

/// The same role and note are the same node.
std::size_t addBox(DiagramBuilder& boxology, Role role, const std::string& note);

/// A model, its inference, the raw reply, and the receipt that turns it into symbols.
BoxologyPart addModelCall(DiagramBuilder& boxology, const std::string& name);

/// Who and what serves a request to that tool, apart from any person.
BoxologyPart addParticipants(DiagramBuilder& boxology, const std::string& tool,
                             const std::string& name);

/// A further inference by the same model, whose text goes the way of that of `call`.
BoxologyPart addRepair(DiagramBuilder& boxology, const std::string& name, BoxologyPart call);

/// Leaves out each arrow from a symbol to a deduction that the flow of its row reaches anyway.
void dropShortcuts(Diagram& boxology);

} // namespace tenon
