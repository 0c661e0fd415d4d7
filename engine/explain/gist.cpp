#include "gist.h"

#include "engine/syntax/terms.h"
#include "reading.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace tenon {
namespace {

bool isNamedVariable(const ast::Term& term)
{
    return term.is(ast::Term::Kind::Variable) && !term.isAnonymous();
}

/// Gives variables the names that the rule's conditions suggest. An identifier is read as it is
/// spelt, so each name is bound as one.
class VariableNames {
public:
    explicit VariableNames(const Rule& rule) : m_rule(rule)
    {
        for (const ast::Condition& condition : rule.body) {
            for (const ast::Atom& atom : condition.atoms) {
                m_atoms.push_back(&atom);
                if (const auto element = elementOf(atom))
                    ++m_uses[plainName(element->name)];
            }
        }
        // "The claim" may only be the one claim that the rule is about.
        for (const ast::Atom* atom : m_atoms) {
            if (atom->kind == Element::Kind::Class && isSubjectOfHead(atom->terms.front()))
                nameAfter(*atom, atom->terms.front(), {});
        }
        for (const ast::Atom* atom : m_atoms) {
            if (atom->kind != Element::Kind::Slot || atom->terms.size() != 2
                || !isNeededElsewhere(*atom))
                continue;
            const ast::Term& owner = atom->terms.front();
            if (isSubjectOfHead(owner))
                nameAfter(*atom, atom->terms.back(), {});
            else if (const auto known = toValue(owner, m_names))
                nameAfter(*atom, atom->terms.back(), " of " + plainReading(*known));
        }
    }

    const Bindings& names() const { return m_names; }

    /// Without the atoms that the names already say.
    ast::Goal conditions() const
    {
        ast::Goal left;
        for (const ast::Condition& condition : m_rule.body) {
            if (!condition.is(ast::Condition::Kind::Frame))
                left.push_back(condition);
            for (const ast::Atom& atom : condition.atoms) {
                if (!m_said.contains(&atom))
                    left.push_back(toCondition(atom));
            }
        }
        return left;
    }

private:
    bool isSubjectOfHead(const ast::Term& term) const
    {
        return std::ranges::all_of(
            m_rule.head, [&](const ast::Atom& atom) { return sameTerm(atom.terms.front(), term); });
    }

    /// Whether the sentence still demands a value once the atom is left out. One that only a
    /// branch or a negation speaks of would seem not to be demanded.
    bool isNeededElsewhere(const ast::Atom& giver) const
    {
        Variables used;
        for (const ast::Atom& atom : m_rule.head)
            collectVariables(atom, used);
        for (const ast::Atom* atom : m_atoms) {
            if (atom != &giver)
                collectVariables(*atom, used);
        }
        for (const ast::Condition& condition : m_rule.body) {
            if (condition.is(ast::Condition::Kind::Compare)
                || condition.is(ast::Condition::Kind::Assign))
                collectVariables(condition, used);
        }
        return used.contains(giver.terms.back().name);
    }

    void nameAfter(const ast::Atom& atom, const ast::Term& variable, const std::string& owner)
    {
        const auto element = elementOf(atom);
        if (!element || !isNamedVariable(variable) || m_names.contains(variable.name)
            || (atom.kind == Element::Kind::Slot && isSubjectOfHead(variable)))
            return;
        const std::string noun = plainName(element->name);
        if (m_uses.at(noun) > 1 || !readsAsNoun(atom, noun))
            return;
        m_names.emplace(variable.name, Value::identifier("the " + noun + owner));
        m_said.insert(&atom);
    }

    /// "X is a claim" and "the amount of X is A", but not "X is late" or "X works for Y".
    static bool readsAsNoun(const ast::Atom& atom, const std::string& noun)
    {
        const std::string reading = plainReading(atom);
        return atom.kind == Element::Kind::Class
                   ? reading.ends_with(" a " + noun) || reading.ends_with(" an " + noun)
                   : reading.starts_with("the " + noun + " of ");
    }

    const Rule& m_rule;
    std::vector<const ast::Atom*> m_atoms; ///< that must hold in any case
    std::map<std::string, int> m_uses;     ///< of each name among them
    std::set<const ast::Atom*> m_said;
    Bindings m_names;
};

} // namespace

std::string gistOf(const Rule& rule)
{
    if (rule.kind != Rule::Kind::Written)
        return plainReading(rule);
    const VariableNames variables(rule);
    const ast::Goal conditions = variables.conditions();
    std::string text = plainReading(ast::Goal{{.atoms = rule.head}}, variables.names());
    if (text.starts_with("the "))
        text.front() = 'T';
    return conditions.empty()
               ? text + '.'
               : fmt::format("{} if {}.", text, plainReading(conditions, variables.names()));
}

std::string gistOf(const Rule& rule, const Blocker& blocker)
{
    Blocker general = blocker;
    general.bindings = VariableNames(rule).names();
    // "The amount of the claim is the amount" would say nothing.
    for (const ast::Atom& atom : blocker.condition.atoms) {
        if (atom.kind == Element::Kind::Class)
            general.bindings.erase(atom.terms.front().name);
        else if (isNamedVariable(atom.terms.back()))
            general.bindings.erase(atom.terms.back().name);
    }
    return plainReading(general);
}

} // namespace tenon
