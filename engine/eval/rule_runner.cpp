#include "rule_runner.h"

#include <algorithm>

namespace tenon::eval {
namespace {

// The slots of a rule's plan cache: these three, one for each atom, two for each trigger, and
// one more for each atom.
constexpr std::size_t wholeSlot = 0;
constexpr std::size_t confirmSlot = 1;
constexpr std::size_t derivationSlot = 2;
constexpr std::size_t firstAtomSlot = 3;

std::size_t triggerSlot(const CompiledRule& rule, std::uint32_t trigger)
{
    return firstAtomSlot + rule.body.atoms.size() + std::size_t{2} * trigger;
}

std::size_t useSlot(const CompiledRule& rule, std::uint32_t atom)
{
    return triggerSlot(rule, static_cast<std::uint32_t>(rule.triggers.size())) + atom;
}

/// Spares a rule its plan, and the indexes that the plan would ask for.
bool cannotFire(const CompiledRule& rule, const store::Database& database)
{
    return std::ranges::any_of(
        rule.body.atoms, [&](const Pattern& atom) { return database[atom.relation].size() == 0; });
}

} // namespace

void RuleRunner::derive(const CompiledRule& rule, std::size_t slot,
                        std::span<const Register> columns, const Pattern* replaced,
                        const Batch& seed, const Database& database, Batch& into)
{
    if ((!columns.empty() && seed.size == 0) || cannotFire(rule, database))
        return;
    const Question question{.conjunction = &rule.body,
                            .registers = rule.registers,
                            .outputs = rule.head.columns,
                            .seed = columns,
                            .replaced = replaced};
    m_executor.collect(*rule.plans.planFor(slot, question, database, seed), database, seed.tuples,
                       into);
}

void RuleRunner::whole(const CompiledRule& rule, const Database& database, Batch& into)
{
    derive(rule, wholeSlot, {}, nullptr, {}, database, into);
}

void RuleRunner::fromAtom(const CompiledRule& rule, std::uint32_t atom, const Batch& tuples,
                          const Database& database, Batch& into)
{
    const Pattern& replaced = rule.body.atoms[atom];
    derive(rule, firstAtomSlot + atom, replaced.columns, &replaced, tuples, database, into);
}

void RuleRunner::confirm(const CompiledRule& rule, const Batch& candidates,
                         const Database& database, Batch& into)
{
    derive(rule, confirmSlot, rule.head.columns, nullptr, candidates, database, into);
}

void RuleRunner::fromTrigger(const CompiledRule& rule, std::uint32_t trigger, const Batch& affected,
                             const Database& database, Batch& into)
{
    const Registers& columns = rule.triggers[trigger].affected;
    if (!columns.empty())
        derive(rule, triggerSlot(rule, trigger), columns, nullptr, affected, database, into);
    else if (affected.size > 0)
        whole(rule, database, into);
}

void RuleRunner::findAffected(const CompiledRule& rule, std::uint32_t index, const Batch& changed,
                              const Database& database, Batch& affected)
{
    const Trigger& trigger = rule.triggers[index];
    const Question question{.conjunction = &trigger.context,
                            .registers = rule.registers,
                            .wants = trigger.affected.empty() ? Question::Wants::AnyRow
                                                              : Question::Wants::Tuples,
                            .outputs = trigger.affected,
                            .seed = trigger.atom.columns};
    const auto plan = rule.plans.planFor(triggerSlot(rule, index) + 1, question, database, changed);
    if (!trigger.affected.empty())
        m_executor.collect(*plan, database, changed.tuples, affected);
    else if (m_executor.visit(*plan, database, changed.tuples))
        affected.unite(store::TrieView::only(0));
}

void RuleRunner::forEachDerivation(const CompiledRule& rule, store::Tuple tuple,
                                   const Database& database, const Executor::RowVisitor& visitor)
{
    for (std::size_t column = 0; column < tuple.size(); ++column) {
        const Term constant = rule.registers[rule.head.columns[column]];
        if (constant != noTerm && constant != tuple[column])
            return;
    }
    if (cannotFire(rule, database))
        return;
    Batch seed{.size = 1};
    seed.tuples.insert(tuple);
    const Question question{.conjunction = &rule.body,
                            .registers = rule.registers,
                            .wants = Question::Wants::Rows,
                            .seed = rule.head.columns};
    m_executor.visit(*rule.plans.planFor(derivationSlot, question, database, seed), database,
                     seed.tuples, visitor);
}

void RuleRunner::forEachUse(const CompiledRule& rule, std::uint32_t atom, const Batch& tuples,
                            const Database& database, const Executor::RowVisitor& visitor)
{
    if (cannotFire(rule, database))
        return;
    const Pattern& replaced = rule.body.atoms[atom];
    const Question question{.conjunction = &rule.body,
                            .registers = rule.registers,
                            .wants = Question::Wants::Rows,
                            .seed = replaced.columns,
                            .replaced = &replaced};
    m_executor.visit(*rule.plans.planFor(useSlot(rule, atom), question, database, tuples), database,
                     tuples.tuples, visitor);
}

} // namespace tenon::eval
