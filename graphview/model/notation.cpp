#include "notation.h"

#include <fmt/format.h>

#include <array>

namespace tenon {
namespace {

bool isProcess(const Diagram::Node& node)
{
    return node.role >= Role::Inference && node.role <= Role::Generation;
}

} // namespace

std::size_t addBox(DiagramBuilder& boxology, Role role, const std::string& note)
{
    constexpr std::array labels{"data: text", "symbol",          "model: gen",
                                "model: sem", "infer",           "infer: deduce",
                                "transform",  "generate: train", "person"};
    const std::string label = role == Role::Generation && note != "train"
                                  ? "generate: engineer"
                                  : labels.at(static_cast<std::size_t>(role));
    return boxology.add({.id = label + " " + note, .role = role, .caption = label, .title = note});
}

BoxologyPart addModelCall(DiagramBuilder& boxology, const std::string& name)
{
    const std::size_t model = addBox(boxology, Role::GenerativeModel, name);
    const std::size_t inference = addBox(boxology, Role::Inference, name);
    const std::size_t reply = addBox(boxology, Role::Text, name + " reply");
    const std::size_t receipt = addBox(boxology, Role::Transformation, name);
    boxology[reply].title = "reply";
    boxology[receipt].title = "receipt";
    boxology.connect({model, inference, Tie::Applies});
    boxology.connect({inference, reply});
    boxology.connect({reply, receipt});
    return {inference, receipt};
}

std::vector<std::string> breachesOfNotation(const Diagram& boxology)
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

} // namespace tenon
