#include "separation.h"

#include "engine/syntax/terms.h"

#include <algorithm>

namespace tenon {
namespace {

struct RowData {
    std::set<Element> dependent; ///< what rows state, and all that rests on it
    std::set<Element> ties;      ///< slots that only ever join a case and its own item

    bool isReadBy(const ast::Atom& atom) const
    {
        const Element element = elementOrAny(atom);
        return standsForAny(element) || dependent.contains(element)
               || dependent.contains({element.kind});
    }
};

bool isAmong(const ast::Term& term, const Variables& variables)
{
    return term.is(ast::Term::Kind::Variable) && variables.contains(term.name);
}

/// `own` are the variables that stand for parts of one case.
bool staysWithinCase(const ast::Goal& conjunction, Variables own, const RowData& rows)
{
    for (std::size_t known = 0; known != own.size();) {
        known = own.size();
        for (const ast::Condition& condition : conjunction) {
            for (const ast::Atom& atom : condition.atoms) {
                if (rows.ties.contains(elementOrAny(atom))
                    && (isAmong(atom.terms[0], own) || isAmong(atom.terms[1], own)))
                    collectVariables(atom, own);
            }
        }
    }
    return std::ranges::all_of(conjunction, [&](const ast::Condition& condition) {
        return std::ranges::all_of(condition.atoms,
                                   [&](const ast::Atom& atom) {
                                       return !rows.isReadBy(atom) || isAmong(atom.terms[0], own);
                                   })
               && std::ranges::all_of(condition.branches, [&](const ast::Goal& inner) {
                      return staysWithinCase(inner, own, rows);
                  });
    });
}

} // namespace

bool keepsRowsApart(const Session& rules, const CaseBlock& block)
{
    const RuleGraph graph(rules);
    const std::vector<Element> stated = block.noFacts().elements;
    std::set<Element> named;
    std::ranges::copy_if(stated, std::inserter(named, named.end()),
                         [](const Element& each) { return !each.name.empty(); });
    RowData rows{graph.dependentsOf(std::move(named))};

    if (const auto& items = block.items()) {
        // An id with a slash could be the name of another case's item.
        for (std::size_t row = 0; row < block.size(); ++row) {
            if (block.id(row).find('/') != std::string::npos)
                return false;
        }
        for (const auto& tie : {items->toCase, items->fromCase}) {
            if (tie && rules.count(*tie) == 0 && std::ranges::count(stated, *tie) == 1
                && graph.coneOf({&*tie, 1}).rules.empty())
                rows.ties.insert(*tie);
        }
    }

    return std::ranges::all_of(rules.program().rules, [&](const RulePtr& rule) {
        const ast::Term& subject = rule->head.front().terms.front();
        const Variables own =
            subject.is(ast::Term::Kind::Variable) ? Variables{subject.name} : Variables{};
        return std::ranges::all_of(rule->branches, [&](const Branch& branch) {
            return staysWithinCase(branch, own, rows);
        });
    });
}

} // namespace tenon
