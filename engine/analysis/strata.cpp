#include "strata.h"

#include "components.h"
#include "engine/syntax/printer.h"
#include "engine/syntax/terms.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>
#include <unordered_map>

namespace tenon {
namespace {

using GraphNode = std::uint32_t;

/// Edges lead from what is derived, through its rule, to what the rule reads. A variable name
/// goes through a node that stands for all slots or classes, which keeps the graph linear in size.
class DependencyGraph {
public:
    struct StrictRead {
        GraphNode rule;
        GraphNode element;
        const ast::Atom* atom;
    };

    DependencyGraph(std::span<const RulePtr> rules, std::span<const SubclassLink> hierarchy)
        : m_successors(rules.size()), m_labels(rules.size())
    {
        for (Wildcard& wildcard : m_wildcards) {
            wildcard = {addNode({}), addNode({})};
            m_successors[wildcard.read].push_back(wildcard.written);
        }
        for (GraphNode rule = 0; rule < rules.size(); ++rule) {
            for (const ast::Atom& atom : rules[rule]->head)
                addEdge(nodeOf(atom, &Wildcard::written), rule);
            forEachAtom(rules[rule]->body, [&](const ast::Atom& atom, bool strict) {
                if (atom.kind == Element::Kind::Hierarchy)
                    return;
                const GraphNode element = nodeOf(atom, &Wildcard::read);
                addEdge(rule, element);
                if (strict)
                    m_strictReads.push_back({rule, element, &atom});
            });
        }
        for (const SubclassLink& link : hierarchy) {
            const GraphNode superclass = nodeOf({link.superclass, classArity});
            addEdge(superclass, nodeOf({link.subclass, classArity}));
        }
    }

    const std::vector<std::vector<GraphNode>>& successors() const { return m_successors; }
    const std::vector<StrictRead>& strictReads() const { return m_strictReads; }

    /// The names of the elements on a shortest way between two nodes of one component.
    std::vector<std::string> namesBetween(GraphNode from, GraphNode to,
                                          const std::vector<GraphNode>& component) const
    {
        std::unordered_map<GraphNode, GraphNode> cameFrom{{from, from}};
        for (std::deque<GraphNode> queue{from}; !cameFrom.contains(to); queue.pop_front()) {
            for (const GraphNode next : m_successors[queue.front()]) {
                if (component[next] == component[to]
                    && cameFrom.emplace(next, queue.front()).second)
                    queue.push_back(next);
            }
        }
        std::vector<std::string> names;
        for (GraphNode node = to; node != from;) {
            node = cameFrom.at(node);
            if (const Key& key = m_labels[node]; !key.name.empty())
                names.push_back(toText(Element::ofSlot(std::string(key.name), key.arity)));
        }
        std::ranges::reverse(names);
        return names;
    }

private:
    static constexpr int classArity = -1;

    struct Key {
        std::string_view name;
        int arity = 0;
        friend bool operator==(const Key&, const Key&) = default;
    };
    struct KeyHash {
        std::size_t operator()(const Key& key) const
        {
            return std::hash<std::string_view>()(key.name) + static_cast<std::size_t>(key.arity);
        }
    };
    struct Wildcard {
        GraphNode read;
        GraphNode written;
    };

    GraphNode addNode(Key label)
    {
        m_successors.emplace_back();
        m_labels.push_back(label);
        return static_cast<GraphNode>(m_successors.size() - 1);
    }

    void addEdge(GraphNode from, GraphNode to) { m_successors[from].push_back(to); }

    GraphNode nodeOf(Key key)
    {
        const auto [entry, isNew] = m_nodes.try_emplace(key);
        if (isNew) {
            entry->second = addNode(key);
            if (key.arity <= 0) {
                const Wildcard& wildcard = m_wildcards[key.arity == classArity];
                addEdge(wildcard.read, entry->second);
                addEdge(entry->second, wildcard.written);
            }
        }
        return entry->second;
    }

    GraphNode nodeOf(const ast::Atom& atom, GraphNode Wildcard::* side)
    {
        const bool isClass = atom.kind == Element::Kind::Class;
        if (!atom.name.value.is(Value::Kind::Identifier))
            return m_wildcards[isClass].*side;
        return nodeOf({atom.name.value.text(),
                       isClass ? classArity : static_cast<int>(atom.terms.size()) - 2});
    }

    std::vector<std::vector<GraphNode>> m_successors; ///< the rules come first, in order
    std::vector<Key> m_labels;
    std::unordered_map<Key, GraphNode, KeyHash> m_nodes;
    std::array<Wildcard, 2> m_wildcards{}; ///< for slots, then for classes
    std::vector<StrictRead> m_strictReads;
};

bool readsStrictly(const ast::Goal& goal)
{
    return std::ranges::any_of(goal, [](const ast::Condition& condition) {
        return condition.is(ast::Condition::Kind::Group)
                   ? std::ranges::any_of(condition.branches, readsStrictly)
                   : !condition.branches.empty();
    });
}

std::string cycleMessage(const ast::Atom& negated, std::vector<std::string> names)
{
    constexpr std::size_t mostNames = 12;
    if (!elementOf(negated)) {
        names.insert(names.begin(),
                     fmt::format("{} (any {})", toText(negated.name),
                                 negated.kind == Element::Kind::Class ? "class" : "slot"));
    }
    if (names.size() > mostNames) {
        names.erase(names.begin() + mostNames - 1, names.end() - 1);
        names.insert(names.end() - 1, "…");
    }
    return fmt::format("this rule needs all of {0} to be known, since it reads it inside NOT, "
                       "unknown {{ }} or an aggregate, but {0} depends on the rule itself: {1} <- "
                       "this rule. Derive the conclusion under a name that {0} does not depend on",
                       names.front(), fmt::join(names, " <- "));
}

/// A cycle may close only because two unrelated things have one name. Then this says the way out.
std::string clashAdvice(const std::vector<std::string>& names, std::span<const RulePtr> rules)
{
    const auto isOnCycle = [&](std::string_view name) {
        return std::ranges::count(names, name) > 0;
    };
    const auto isPrefixed = [](std::string_view name) { return name.find('#') != name.npos; };
    for (const RulePtr& rule : rules) {
        if (!rule->external)
            continue;
        for (const ast::Atom& field : rule->external->fields) {
            const auto element = elementOf(field);
            if (element && !isPrefixed(element->name) && isOnCycle(toText(*element))) {
                return fmt::format(". Or, if the field {0} of the request {1} only shares a slot's "
                                   "name, write it as tool#field(\"{0}\")",
                                   element->name, toText(rule->external->request));
            }
        }
    }
    for (const auto& [name, owner] :
         {std::pair("error", "a failed call"), std::pair("status", "the workflow")}) {
        if (isOnCycle(name) && std::ranges::any_of(names, isPrefixed))
            return fmt::format(". Or, if {0} is a slot of yours, rename it: libraries use {0} for "
                               "that of {1}",
                               name, owner);
    }
    return {};
}

} // namespace

Diagnostics findNegativeCycles(std::span<const RulePtr> rules,
                               std::span<const SubclassLink> hierarchy)
{
    if (std::ranges::none_of(rules, [](const RulePtr& rule) { return readsStrictly(rule->body); }))
        return {};

    const DependencyGraph graph(rules, hierarchy);
    const std::vector<GraphNode> component = stronglyConnectedComponents(graph.successors());
    std::set<GraphNode> reported;
    Diagnostics errors;
    for (const auto& [rule, element, atom] : graph.strictReads()) {
        if (component[rule] != component[element] || !reported.insert(component[rule]).second)
            continue;
        const std::vector<std::string> names = graph.namesBetween(element, rule, component);
        errors.push_back({.code = "negative-cycle",
                          .place = rules[rule]->place,
                          .message = cycleMessage(*atom, names) + clashAdvice(names, rules)});
    }
    return errors;
}

Diagnostics findClassCycles(std::span<const SubclassLink> hierarchy)
{
    std::unordered_map<std::string_view, GraphNode> nodes;
    nodes.reserve(hierarchy.size());
    std::vector<std::pair<GraphNode, GraphNode>> edges;
    const auto nodeOf = [&](std::string_view name) {
        return nodes.try_emplace(name, static_cast<GraphNode>(nodes.size())).first->second;
    };
    for (const SubclassLink& link : hierarchy) {
        const GraphNode subclass = nodeOf(link.subclass);
        edges.emplace_back(subclass, nodeOf(link.superclass));
    }
    std::vector<std::vector<GraphNode>> superclasses(nodes.size());
    for (const auto& [subclass, superclass] : edges)
        superclasses[subclass].push_back(superclass);

    const std::vector<GraphNode> component = stronglyConnectedComponents(superclasses);
    std::set<GraphNode> reported;
    Diagnostics warnings;
    for (std::size_t i = hierarchy.size(); i-- > 0;) {
        const GraphNode cycle = component[edges[i].first];
        if (cycle != component[edges[i].second] || !reported.insert(cycle).second)
            continue;
        warnings.push_back(
            {.severity = Severity::Warning,
             .code = "class-cycle",
             .place = hierarchy[i].place,
             .message = fmt::format("with this link {} extends itself, so all classes on the cycle "
                                    "have the same members; remove one of the links",
                                    nameToText(hierarchy[i].subclass))});
    }
    return warnings;
}

} // namespace tenon
