#include "naive_goal.h"

#include "engine/syntax/builtins.h"

#include <algorithm>

namespace tenon::test {
namespace {

using ConditionKind = ast::Condition::Kind;

bool assigns(const ast::Condition& condition)
{
    return condition.is(ConditionKind::Assign) || condition.is(ConditionKind::Aggregate);
}

/// The branches of `first OR second OR ...`, each frame split into its atoms.
std::vector<ast::Goal> multipliedOut(const std::vector<ast::Goal>& choice)
{
    std::vector<ast::Goal> all;
    for (const ast::Goal& goal : choice) {
        std::vector<ast::Goal> branches(1);
        for (const ast::Condition& condition : goal) {
            std::vector<ast::Goal> endings{{condition}};
            if (condition.is(ConditionKind::Group)) {
                endings = multipliedOut(condition.branches);
            } else if (condition.is(ConditionKind::Frame)) {
                endings.front().clear();
                for (const ast::Atom& atom : condition.atoms)
                    endings.front().push_back(toCondition(atom));
            }
            std::vector<ast::Goal> longer;
            for (const ast::Goal& start : branches) {
                for (const ast::Goal& ending : endings) {
                    longer.push_back(start);
                    longer.back().insert(longer.back().end(), ending.begin(), ending.end());
                }
            }
            branches = std::move(longer);
        }
        all.insert(all.end(), branches.begin(), branches.end());
    }
    return all;
}

Variables boundByEvery(const std::vector<ast::Goal>& branches)
{
    std::map<std::string, std::size_t> branchesBinding;
    for (const ast::Goal& branch : branches) {
        Variables bound;
        for (const ast::Condition& condition : branch) {
            if (condition.is(ConditionKind::Frame))
                collectVariables(condition, bound);
            else if (assigns(condition))
                bound.insert(condition.left.name);
        }
        for (const std::string& name : bound)
            ++branchesBinding[name];
    }
    Variables common;
    for (const auto& [name, count] : branchesBinding) {
        if (count == branches.size())
            common.insert(name);
    }
    return common;
}

std::vector<Bindings> joined(const std::vector<Bindings>& rows, const ast::Atom& atom,
                             const FactsByElement& facts)
{
    std::vector<Bindings> result;
    const auto named = elementOf(atom);
    for (const auto& [element, ofElement] : facts) {
        if (named ? element != *named : element.kind != atom.kind)
            continue;
        for (const Bindings& row : rows) {
            const auto subject = toValue(atom.terms.front(), row);
            for (const Fact& fact : ofElement) {
                if (subject && *subject != fact.subject())
                    continue;
                if (auto extended = unify(atom, fact, row))
                    result.push_back(std::move(*extended));
            }
        }
    }
    return result;
}

Truth truthIf(bool holds)
{
    return holds ? Truth::True : Truth::False;
}

} // namespace

bool NaiveWorld::holds(const Fact& fact) const
{
    const auto found = facts.find(fact.element);
    return found != facts.end() && found->second.contains(fact);
}

bool NaiveWorld::isClosed(const std::optional<Element>& element) const
{
    return closed || (element && closedElements.contains(*element));
}

NaiveGoal::NaiveGoal(const NaiveWorld& world, const ast::Goal& goal,
                     const std::vector<ast::Atom>& head)
    : m_world(world), m_branches(multipliedOut({goal}))
{
    for (const ast::Atom& atom : head)
        collectVariables(atom, m_outer);
    for (const ast::Goal& branch : m_branches) {
        for (const ast::Condition& condition : branch) {
            if (condition.is(ConditionKind::Aggregate))
                m_outer.insert(condition.left.name);
            else
                collectVariables(condition, m_outer);
        }
    }
}

std::vector<Bindings> NaiveGoal::solutions(const FactsByElement& usable,
                                           const Bindings& given) const
{
    std::vector<Bindings> all;
    for (const ast::Goal& branch : m_branches)
        std::ranges::move(solve(branch, usable, given), std::back_inserter(all));
    return all;
}

Truth NaiveGoal::truth() const
{
    if (!solutions(m_world.facts).empty())
        return Truth::True;
    return std::ranges::all_of(m_branches,
                               [this](const ast::Goal& each) { return isRefuted(each); })
               ? Truth::False
               : Truth::Unknown;
}

std::set<std::vector<Value>> NaiveGoal::rows() const
{
    Variables reported = boundByEvery(m_branches);
    std::erase_if(reported, [](const std::string& name) { return name.starts_with('*'); });
    std::set<std::vector<Value>> rows;
    for (const Bindings& solution : solutions(m_world.facts)) {
        std::vector<Value> row;
        for (const std::string& name : reported)
            row.push_back(solution.at(name));
        if (!row.empty())
            rows.insert(std::move(row));
    }
    return rows;
}

std::vector<Bindings> NaiveGoal::solve(const ast::Goal& branch, const FactsByElement& usable,
                                       const Bindings& given) const
{
    std::vector<Bindings> rows{given};
    for (const ast::Condition& condition : branch) {
        if (condition.is(ConditionKind::Frame))
            rows = joined(rows, condition.atoms.front(), usable);
    }
    for (Bindings& row : rows)
        assignAll(branch, row);
    std::erase_if(rows, [&](const Bindings& row) {
        return std::ranges::any_of(branch, [&](const ast::Condition& condition) {
            return !condition.is(ConditionKind::Frame) && truthOf(condition, row) != Truth::True;
        });
    });
    return rows;
}

bool NaiveGoal::isRefuted(const ast::Goal& branch) const
{
    std::vector<Bindings> rows(1);
    for (const ast::Condition& condition : branch) {
        if (condition.is(ConditionKind::Frame) && m_world.isClosed(elementOf(condition.atoms[0])))
            rows = joined(rows, condition.atoms.front(), m_world.facts);
    }
    return std::ranges::all_of(rows, [&](Bindings row) {
        assignAll(branch, row);
        return std::ranges::any_of(branch, [&](const ast::Condition& condition) {
            return truthOf(condition, row) == Truth::False;
        });
    });
}

void NaiveGoal::assignAll(const ast::Goal& branch, Bindings& row) const
{
    for (bool progress = true; progress;) {
        progress = false;
        for (const ast::Condition& condition : branch) {
            if (!assigns(condition) || row.contains(condition.left.name)
                || !hasInputs(condition, row))
                continue;
            if (const auto value = compute(condition, row).value) {
                row.emplace(condition.left.name, *value);
                progress = true;
            }
        }
    }
}

bool NaiveGoal::hasInputs(const ast::Condition& condition, const Bindings& row) const
{
    ast::Condition inputs = condition;
    if (assigns(condition))
        inputs.left = {};
    Variables variables;
    collectVariables(inputs, variables);
    return std::ranges::all_of(variables, [&](const std::string& name) {
        const bool isLocal = condition.is(ConditionKind::Aggregate) && !m_outer.contains(name);
        return isLocal || row.contains(name);
    });
}

Truth NaiveGoal::truthOf(const ast::Condition& condition, const Bindings& row) const
{
    if (!hasInputs(condition, row))
        return Truth::Unknown;
    switch (condition.kind) {
    case ConditionKind::Frame: {
        Truth all = Truth::True;
        for (const ast::Atom& atom : condition.atoms) {
            const auto fact = toFact(atom, row);
            if (fact && m_world.holds(*fact))
                continue;
            const bool closed =
                m_world.isClosed(fact ? std::optional(fact->element) : std::nullopt);
            all = std::min(all, closed ? Truth::False : Truth::Unknown);
        }
        return all;
    }
    case ConditionKind::Group:
        return truthOfChoice(condition.branches, row);
    case ConditionKind::Not: {
        const Truth inner = truthOfChoice(condition.branches, row);
        return inner == Truth::Unknown ? inner : truthIf(inner == Truth::False);
    }
    case ConditionKind::Unknown:
        return truthIf(truthOfChoice(condition.branches, row) == Truth::Unknown);
    case ConditionKind::Compare: {
        const auto left = evaluate(condition.left, row);
        const auto right = evaluate(condition.right, row);
        return left && right ? compare(condition.comparison, *left, *right) : Truth::Unknown;
    }
    case ConditionKind::Assign:
    case ConditionKind::Aggregate:
        break;
    }
    const Computed computed = compute(condition, row);
    return computed.value ? truthIf(row.at(condition.left.name) == *computed.value)
                          : computed.otherwise;
}

Truth NaiveGoal::truthOfChoice(const std::vector<ast::Goal>& choice, const Bindings& row) const
{
    Truth any = Truth::False;
    for (const ast::Goal& goal : choice) {
        Truth all = Truth::True;
        for (const ast::Condition& condition : goal)
            all = std::min(all, truthOf(condition, row));
        any = std::max(any, all);
    }
    return any;
}

NaiveGoal::Computed NaiveGoal::compute(const ast::Condition& assignment, const Bindings& row) const
{
    if (assignment.is(ConditionKind::Assign))
        return {evaluate(assignment.right, row)};
    if (!readsOnlyClosed(assignment))
        return {};

    const std::vector<ast::Goal> branches = multipliedOut(assignment.branches);
    const Variables counted = boundByEvery(branches);
    std::set<Bindings> rows;
    for (const ast::Goal& branch : branches) {
        for (Bindings solution : solve(branch, m_world.facts, row)) {
            std::erase_if(solution, [&](const auto& binding) {
                return !counted.contains(binding.first) && !row.contains(binding.first);
            });
            rows.insert(std::move(solution));
        }
    }
    std::vector<Value> terms;
    for (const Bindings& each : rows)
        terms.push_back(toValue(assignment.right, each).value());
    return {aggregate(assignment.aggregate, terms), terms.empty() ? Truth::False : Truth::Unknown};
}

bool NaiveGoal::readsOnlyClosed(const ast::Condition& condition) const
{
    if (condition.is(ConditionKind::Unknown))
        return true;
    bool closed = std::ranges::all_of(condition.atoms, [this](const ast::Atom& atom) {
        return m_world.isClosed(elementOf(atom));
    });
    for (const ast::Goal& goal : condition.branches) {
        for (const ast::Condition& inner : goal)
            closed = closed && readsOnlyClosed(inner);
    }
    return closed;
}

} // namespace tenon::test
