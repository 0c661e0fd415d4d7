#include "stages.h"

#include "engine/analysis/components.h"
#include "engine/explain/reading.h"
#include "engine/syntax/printer.h"
#include "engine/syntax/terms.h"

#include <fmt/format.h>

#include <algorithm>

namespace tenon {
namespace {

using Dependencies = std::vector<std::vector<std::uint32_t>>;

/// What each rule, and after the rules each request, directly depends on.
Dependencies dependenciesOf(const Wiring& wiring)
{
    const std::size_t rules = wiring.reads.size();
    Dependencies on(rules + wiring.requests.size());
    const auto add = [&](std::size_t from, std::size_t to) {
        on[from].push_back(static_cast<std::uint32_t>(to));
    };
    for (std::size_t rule = 0; rule < rules; ++rule) {
        for (const Wiring::Read& read : wiring.reads[rule]) {
            for (const std::size_t request : read.requests)
                add(rule, rules + request);
            if (read.requests.empty()) {
                for (const Wiring::Write& write : wiring.writersOf(*read.atom))
                    add(rule, write.rule);
            }
        }
    }
    const auto selecting = wiring.writes.find(Element::ofSlot("selectedFor"));
    for (std::size_t i = 0; i < wiring.requests.size(); ++i) {
        const Wiring::Request& request = wiring.requests[i];
        for (const auto* group : {&request.issuers, &request.furnishers}) {
            for (const std::size_t rule : *group)
                add(rules + i, rule);
        }
        if (request.fields.contains("contextKey") && selecting != wiring.writes.end()) {
            for (const Wiring::Write& write : selecting->second)
                add(rules + i, write.rule);
        }
    }
    return on;
}

/// The request whose receipt the rule passes on without testing it, if there is one.
std::optional<std::size_t> copiedRequest(const Rule& rule, const std::vector<Wiring::Read>& reads)
{
    const bool onlyMatches = std::ranges::all_of(rule.body, [](const ast::Condition& condition) {
        return condition.is(ast::Condition::Kind::Frame);
    });
    if (!onlyMatches || rule.external)
        return std::nullopt;
    std::set<std::size_t> requests;
    Variables copied;
    Variables tested;
    for (const Wiring::Read& read : reads) {
        const ast::Term& value = read.atom->terms.back();
        if (read.field.empty()) {
            collectVariables(*read.atom, tested);
        } else if (value.is(ast::Term::Kind::Variable)) {
            requests.insert(read.requests.begin(), read.requests.end());
            copied.insert(value.name);
        } else if (!read.field.starts_with("tool#")) {
            return std::nullopt;
        }
    }
    const bool tests =
        std::ranges::any_of(copied, [&](const std::string& name) { return tested.contains(name); });
    return requests.size() == 1 && !tests ? std::optional(*requests.begin()) : std::nullopt;
}

/// A constant as it is; a variable by the slot that gives it its value.
std::string limitText(const Rule& rule, const ast::Term& limit)
{
    std::string text = plainName(limit.name);
    forEachAtom(rule.body, [&](const ast::Atom& atom, bool) {
        if (atom.terms.back().name == limit.name && atom.kind == Element::Kind::Slot
            && elementOf(atom))
            text = plainName(elementOf(atom)->name);
    });
    return limit.is(ast::Term::Kind::Variable) ? text : toText(limit);
}

/// A counter is what a `:=` reads or gives, or what the head passes on as an argument.
Variables countersOf(const Rule& rule, const Branch& branch)
{
    Variables counters;
    for (const ast::Condition& condition : branch) {
        if (condition.is(ast::Condition::Kind::Assign))
            collectVariables(condition, counters);
    }
    for (const ast::Atom& atom : rule.head) {
        for (std::size_t i = 0; i + 1 < atom.terms.size(); ++i)
            collectVariables(atom.terms[i], counters);
    }
    return counters;
}

void collectBounds(const Rule& rule, std::set<std::string>& bounds)
{
    using enum ast::Comparison;
    for (const Branch& branch : rule.branches) {
        const Variables counters = countersOf(rule, branch);
        for (const ast::Condition& condition : branch) {
            const ast::Comparison comparison = condition.comparison;
            if (!condition.is(ast::Condition::Kind::Compare) || comparison == Equal
                || comparison == NotEqual)
                continue;
            const bool ascends = comparison == Less || comparison == LessOrEqual;
            const ast::Term& lower = ascends ? condition.left : condition.right;
            const ast::Term& upper = ascends ? condition.right : condition.left;
            if (lower.is(ast::Term::Kind::Variable) && counters.contains(lower.name))
                bounds.insert(fmt::format("while {} {} {}", lower.name,
                                          comparison == Less || comparison == Greater ? "<" : "≤",
                                          limitText(rule, upper)));
        }
    }
}

} // namespace

Stages::Stages(const Wiring& wiring)
{
    const std::size_t rules = wiring.reads.size();
    if (wiring.requests.empty()) {
        ofRule.resize(rules);
        return;
    }
    const Dependencies on = dependenciesOf(wiring);
    const std::vector<std::uint32_t> component = stronglyConnectedComponents(on);
    std::vector<std::vector<std::size_t>> members(on.size());
    for (std::size_t node = 0; node < on.size(); ++node)
        members[component[node]].push_back(node);

    std::vector<std::set<std::size_t>> awaited(on.size()); // by component
    for (std::size_t at = 0; at < members.size(); ++at) {
        for (const std::size_t node : members[at]) {
            if (node >= rules)
                awaited[at].insert(node - rules);
            for (const std::uint32_t other : on[node]) {
                if (component[other] != at)
                    awaited[at].insert(awaited[component[other]].begin(),
                                       awaited[component[other]].end());
            }
        }
    }
    for (std::size_t rule = 0; rule < rules; ++rule) {
        const auto copied = copiedRequest(*wiring.program.rules[rule], wiring.reads[rule]);
        ofRule.push_back(copied ? Stage{{*copied}, true} : Stage{awaited[component[rule]]});
    }

    for (std::size_t request = 0; request < wiring.requests.size(); ++request) {
        const std::vector<std::size_t>& loop = members[component[rules + request]];
        std::set<std::string> bounds;
        for (const std::size_t node : loop) {
            if (node < rules)
                collectBounds(*wiring.program.rules[node], bounds);
        }
        const auto isInLoop = [&](std::size_t issuer) {
            return component[issuer] == component[rules + request];
        };
        if (std::ranges::any_of(wiring.requests[request].issuers, isInLoop))
            loopBounds[request] = bounds.empty() ? "unbounded" : *bounds.begin();
    }
}

} // namespace tenon
