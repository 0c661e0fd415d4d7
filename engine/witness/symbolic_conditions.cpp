// The members of `SymbolicRules` that turn conditions into formulas.
#include "engine/explain/solving.h"
#include "engine/syntax/terms.h"
#include "symbolic_rules.h"

#include <fmt/format.h>

#include <algorithm>

namespace tenon {
namespace {

/// Lower comes first: tests, then calculations, then frames about known subjects, then the rest.
int urgencyOf(const ast::Condition& condition, const Variables& bound)
{
    if (!std::ranges::includes(bound, inputsOf(condition)))
        return 4;
    if (std::ranges::includes(bound, outerVariables(condition)))
        return 0;
    if (!condition.is(ast::Condition::Kind::Frame))
        return 1;
    Variables ofSubject;
    collectVariables(condition.atoms.front().terms.front(), ofSubject);
    return std::ranges::includes(bound, ofSubject) ? 2 : 3;
}

} // namespace

SymbolicRules::Paths SymbolicRules::satisfy(const Branch& branch, const Path& start)
{
    Variables bound;
    for (const auto& [name, value] : start.values)
        bound.insert(name);
    std::vector<const ast::Condition*> open;
    for (const ast::Condition& condition : branch)
        open.push_back(&condition);

    Paths paths{start};
    while (!open.empty() && !paths.empty()) {
        const auto next = std::ranges::min_element(
            open, {}, [&](const ast::Condition* each) { return urgencyOf(*each, bound); });
        Paths longer;
        for (const Path& path : paths)
            extend(**next, path, longer);
        std::erase_if(longer, [](const Path& path) { return path.holds == Expr::False; });
        paths = std::move(longer);
        bound.merge(outerVariables(**next));
        open.erase(next);
    }
    return paths;
}

void SymbolicRules::extend(const ast::Condition& condition, const Path& path, Paths& into)
{
    using enum ast::Condition::Kind;
    if (isTooLarge())
        return;
    if (condition.is(Frame))
        return match(condition.atoms.front(), path, into);

    Path next = path;
    Expr holds = Expr::False;
    if (condition.is(Assign) || condition.is(Aggregate)) {
        const Partial result =
            condition.is(Assign) ? valueOf(condition.right, path) : aggregateOf(condition, path);
        holds = m_algebra.all({result.exists, unify(condition.left, result.value, next)});
    } else {
        holds = truthsOf(condition, path).holds;
    }
    noteCondition(holds);
    next.holds = m_algebra.all({path.holds, holds});
    into.push_back(std::move(next));
}

void SymbolicRules::match(const ast::Atom& atom, const Path& path, Paths& into)
{
    Bindings constants;
    for (const auto& [name, value] : path.values) {
        if (value.is(Symbolic::Kind::Constant))
            constants.emplace(name, value.constant);
    }
    Pattern pattern;
    for (const ast::Term& term : atom.terms)
        pattern.push_back(toValue(term, constants));

    for (const auto& [terms, holds] : rowsOf(elementOrAny(atom), pattern)) {
        if (isTooLarge())
            return;
        Path next = path;
        std::vector<Expr> parts{holds};
        for (std::size_t column = 0; column < terms.size(); ++column)
            parts.push_back(unify(atom.terms[column], terms[column], next));
        const Expr matches = m_algebra.all(std::move(parts));
        noteCondition(matches);
        next.holds = m_algebra.all({path.holds, matches});
        if (next.holds != Expr::False)
            into.push_back(std::move(next));
    }
}

Expr SymbolicRules::unify(const ast::Term& term, const Symbolic& value, Path& path)
{
    if (term.is(ast::Term::Kind::Variable) && path.values.try_emplace(term.name, value).second)
        return Expr::True;
    if (!term.is(ast::Term::Kind::Compound) || toValue(term)) {
        const auto same = m_algebra.identical(valueOf(term, path).value, value);
        if (!same)
            noteGap("a date is compared with other text");
        return same.value_or(Expr::False);
    }

    if (value.is(Symbolic::Kind::Word))
        noteGap("a value of the case is taken apart");
    const Value& whole = value.constant;
    if (!whole.is(Value::Kind::Compound) || whole.text() != term.name
        || whole.arguments().size() != term.arguments.size())
        return Expr::False;
    std::vector<Expr> parts;
    for (std::size_t index = 0; index < term.arguments.size(); ++index)
        parts.push_back(unify(term.arguments[index], Symbolic::of(whole.arguments()[index]), path));
    return m_algebra.all(std::move(parts));
}

Truths SymbolicRules::truthsOf(const ast::Condition& condition, const Path& path)
{
    using enum ast::Condition::Kind;
    if (condition.is(Compare))
        return comparison(condition, path);

    const auto conjunction = [&](const auto& parts) {
        Truths both{Expr::True, Expr::False};
        for (const auto& part : parts) {
            const Truths own = truthsOf(part, path);
            both = {m_algebra.all({both.holds, own.holds}), m_algebra.any({both.fails, own.fails})};
        }
        return both;
    };
    if (condition.is(Frame))
        return conjunction(condition.atoms);

    Truths either{Expr::False, Expr::True};
    for (const ast::Goal& branch : condition.branches) {
        const Truths own = conjunction(branch);
        either = {m_algebra.any({either.holds, own.holds}),
                  m_algebra.all({either.fails, own.fails})};
    }
    if (condition.is(Unknown)) {
        const Expr settled = m_algebra.any({either.holds, either.fails});
        return {m_algebra.negation(settled), settled};
    }
    return condition.is(Not) ? Truths{either.fails, either.holds} : either;
}

Truths SymbolicRules::truthsOf(const ast::Atom& atom, const Path& path)
{
    Paths matches;
    match(atom, {path.values}, matches);
    std::vector<Expr> ways;
    std::ranges::transform(matches, std::back_inserter(ways), &Path::holds);
    const Expr holds = m_algebra.any(std::move(ways));
    return {holds, m_session.program().isClosed(elementOrAny(atom)) ? m_algebra.negation(holds)
                                                                    : Expr::False};
}

Truths SymbolicRules::comparison(const ast::Condition& condition, const Path& path)
{
    const Partial left = valueOf(condition.left, path);
    const Partial right = valueOf(condition.right, path);
    if ((left.value == Symbolic::of(m_space.subject))
        != (right.value == Symbolic::of(m_space.subject)))
        noteGap("a rule names a particular case");
    const auto truths = m_algebra.compare(condition.comparison, left.value, right.value);
    if (!truths) {
        noteGap("a date is compared with other text");
        return {};
    }
    if (condition.comparison != ast::Comparison::Equal
        && condition.comparison != ast::Comparison::NotEqual)
        m_landmarks.boundaries[truths->holds] =
            m_algebra.compare(ast::Comparison::Equal, left.value, right.value)->holds;
    return {m_algebra.all({left.exists, right.exists, truths->holds}),
            m_algebra.all({left.exists, right.exists, truths->fails})};
}

Partial SymbolicRules::valueOf(const ast::Term& term, const Path& path)
{
    if (term.is(ast::Term::Kind::Constant))
        return {Symbolic::of(term.value)};
    if (term.is(ast::Term::Kind::Variable)) {
        const auto bound = path.values.find(term.name); // only a variable name is ever missing
        return bound != path.values.end() ? Partial{bound->second} : Partial{{}, Expr::False};
    }

    std::vector<Symbolic> arguments;
    std::vector<Value> constants;
    std::vector<Expr> exist;
    for (const ast::Term& argument : term.arguments) {
        const Partial own = valueOf(argument, path);
        arguments.push_back(own.value);
        exist.push_back(own.exists);
        if (own.value.is(Symbolic::Kind::Constant))
            constants.push_back(own.value.constant);
    }
    std::optional<Partial> result;
    if (term.is(ast::Term::Kind::Call) && std::ranges::count(constants, m_space.subject) == 0)
        result = m_algebra.call(term.name, arguments);
    else if (term.is(ast::Term::Kind::Compound) && constants.size() == arguments.size())
        result = {Symbolic::of(Value::compound(term.name, std::move(constants)))};
    if (!result) {
        noteGap(fmt::format("the rules apply {}() to a value of the case", term.name));
        return {{}, Expr::False};
    }
    exist.push_back(result->exists);
    return {result->value, m_algebra.all(std::move(exist))};
}

/// Over the few objects of the unknown case. That finds witnesses, but proves nothing.
Partial SymbolicRules::aggregateOf(const ast::Condition& condition, const Path& path)
{
    using enum ast::Aggregate;
    noteGap("the rules use an aggregate");
    const Expr zero = m_algebra.number(0);
    Expr count = zero;
    Expr sum = zero;
    Expr best = zero;
    Expr someRow = Expr::False;
    Expr integers = Expr::True;
    for (const Branch& branch : condition.branches) {
        for (const Path& row : satisfy(branch, {path.values})) {
            count = m_algebra.calculate("+", count,
                                        m_algebra.choice(row.holds, m_algebra.number(1), zero));
            const Symbolic term = valueOf(condition.right, row).value;
            if (!term.isNumber())
                continue;
            const Expr amount = m_algebra.amountOf(term);
            const Expr beats = condition.aggregate == Min ? m_algebra.less(amount, best)
                                                          : m_algebra.less(best, amount);
            sum = m_algebra.calculate("+", sum, m_algebra.choice(row.holds, amount, zero));
            best = m_algebra.choice(m_algebra.all({row.holds, m_algebra.implies(someRow, beats)}),
                                    amount, best);
            someRow = m_algebra.any({someRow, row.holds});
            integers = m_algebra.all(
                {integers, m_algebra.implies(row.holds, m_algebra.integerFlagOf(term))});
        }
    }
    if (condition.aggregate == Count)
        return {{Symbolic::Kind::Number, {}, count, Expr::True}};
    if (condition.aggregate == Sum)
        return {{Symbolic::Kind::Number, {}, sum, integers}};
    return {{Symbolic::Kind::Number,
             {},
             condition.aggregate == Avg ? m_algebra.calculate("/", sum, count) : best,
             integers},
            someRow};
}

} // namespace tenon
