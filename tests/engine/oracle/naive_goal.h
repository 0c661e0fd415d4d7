// The meaning of a goal over a set of facts, written for plainness and not for speed.
// It shares the parser and the builtins with the engine, and nothing else.
#pragma once

#include "engine/syntax/terms.h"

#include <map>
#include <set>
#include <vector>

namespace tenon::test {

using FactsByElement = std::map<Element, std::set<Fact>>;

struct NaiveWorld {
    bool closed = false;
    std::set<Element> closedElements;
    FactsByElement facts;

    bool holds(const Fact& fact) const;
    /// An atom with a variable name has no element.
    bool isClosed(const std::optional<Element>& element) const;
};

class NaiveGoal {
public:
    /// The head's variables count as used outside the aggregates.
    NaiveGoal(const NaiveWorld& world, const ast::Goal& goal,
              const std::vector<ast::Atom>& head = {});

    /// The bindings that make it true, if its positive atoms may match only `usable`.
    std::vector<Bindings> solutions(const FactsByElement& usable, const Bindings& given = {}) const;
    Truth truth() const;
    /// What a query reports; empty if it has no variables to report.
    std::set<std::vector<Value>> rows() const;

private:
    struct Computed {
        std::optional<Value> value;
        Truth otherwise = Truth::Unknown;
    };

    std::vector<Bindings> solve(const ast::Goal& branch, const FactsByElement& usable,
                                const Bindings& given) const;
    bool isRefuted(const ast::Goal& branch) const;
    void assignAll(const ast::Goal& branch, Bindings& row) const;
    bool hasInputs(const ast::Condition& condition, const Bindings& row) const;
    /// Unknown if the condition lacks a value for one of its variables.
    Truth truthOf(const ast::Condition& condition, const Bindings& row) const;
    Truth truthOfChoice(const std::vector<ast::Goal>& choice, const Bindings& row) const;
    Computed compute(const ast::Condition& assignment, const Bindings& row) const;
    bool readsOnlyClosed(const ast::Condition& condition) const;

    const NaiveWorld& m_world;
    std::vector<ast::Goal> m_branches;
    Variables m_outer;
};

} // namespace tenon::test
