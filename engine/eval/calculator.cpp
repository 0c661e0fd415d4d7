#include "calculator.h"

#include "engine/syntax/parser.h"
#include "engine/syntax/printer.h"

#include <algorithm>
#include <numeric>

namespace tenon::eval {
namespace {

using store::isSmall;
using store::smallValue;

Truth truthOf(bool holds)
{
    return holds ? Truth::True : Truth::False;
}

bool isNumber(Value::Kind kind)
{
    return kind == Value::Kind::Integer || kind == Value::Kind::Decimal;
}

Truth satisfies(ast::Comparison comparison, std::strong_ordering order)
{
    return truthOf(compareWords(comparison, Term{order > 0}, Term{order < 0}));
}

std::vector<Value> valuesOf(const store::TermTable& table, std::span<const Term> terms)
{
    std::vector<Value> values;
    values.reserve(terms.size());
    for (const Term term : terms)
        values.push_back(table.value(term));
    return values;
}

/// Copies no argument, and joins no more than it takes for the table to refuse the result.
Term concatenate(store::TermTable& table, std::span<const Term> parts)
{
    std::string joined;
    for (const Term part : parts) {
        if (table.kind(part) != Value::Kind::String)
            return noTerm;
        if (joined.size() <= limits::stringBytes)
            joined += table.text(part);
    }
    return table.intern(Value::Kind::String, joined);
}

} // namespace

Truth compare(const store::TermTable& terms, ast::Comparison comparison, Term left, Term right)
{
    if (isSmall(left & right))
        return truthOf(compareWords(comparison, left, right));
    const Value::Kind leftKind = terms.kind(left);
    const Value::Kind rightKind = terms.kind(right);
    if (isNumber(leftKind) && isNumber(rightKind))
        return satisfies(comparison, terms.number(left) <=> terms.number(right));
    if (comparison == ast::Comparison::Equal || comparison == ast::Comparison::NotEqual)
        return truthOf(compareWords(comparison, left, right));
    if (leftKind == Value::Kind::String && rightKind == Value::Kind::String)
        return satisfies(comparison, terms.text(left) <=> terms.text(right));
    return Truth::Unknown;
}

Term twinOf(const store::TermTable& terms, Term term)
{
    const Value::Kind kind = terms.kind(term);
    if (kind == Value::Kind::Integer)
        return terms.find(Value::decimal(terms.number(term)));
    if (kind == Value::Kind::Decimal) {
        if (const auto whole = terms.number(term).toInteger())
            return terms.find(Value::integer(*whole));
    }
    return noTerm;
}

Term Calculator::call(const Expression& expression, std::span<const Term> arguments)
{
    const Builtin& builtin = *expression.builtin;
    if (expression.requests.list && m_terms.kind(arguments[0]) == Value::Kind::Compound) {
        const auto isRequest = [&](const Value& value) {
            return expression.requests.list->contains({value.text(), value.arguments().size()});
        };
        return m_terms.intern(Value::Kind::String, toText(m_terms.value(arguments[0]), isRequest));
    }
    if (builtin.name.size() == 1 && arguments.size() == 2 && isSmall(arguments[0] & arguments[1])) {
        const std::int64_t left = smallValue(arguments[0]);
        const std::int64_t right = smallValue(arguments[1]);
        if (builtin.name[0] == '+')
            return m_terms.internInteger(left + right);
        if (builtin.name[0] == '-')
            return m_terms.internInteger(left - right);
        if (builtin.name[0] == '*')
            return m_terms.internInteger(left * right);
    }
    if (builtin.name == "concat")
        return concatenate(m_terms, arguments);
    const auto result = builtin.apply(valuesOf(m_terms, arguments));
    return result ? m_terms.intern(*result) : noTerm;
}

Term Calculator::evaluate(const Expression& expression)
{
    if (expression.kind == Expression::Kind::Read)
        return m_registers[expression.source];

    const std::size_t count = expression.arguments.size();
    std::array<Term, 4> few{};
    std::vector<Term> many(count > few.size() ? count : 0);
    const std::span<Term> arguments = many.empty() ? std::span(few).first(count) : std::span(many);
    for (std::size_t index = 0; index < count; ++index) {
        arguments[index] = evaluate(expression.arguments[index]);
        if (arguments[index] == noTerm)
            return noTerm;
    }
    return expression.kind == Expression::Kind::Compound
               ? m_terms.internCompound(expression.name, arguments)
               : call(expression, arguments);
}

/// A compound that was never interned is in no fact, so a test need not make it.
Term Calculator::lookUp(const Expression& expression) const
{
    if (expression.kind == Expression::Kind::Read)
        return m_registers[expression.source];
    std::array<Term, store::mostColumns> arguments{};
    const auto end =
        std::ranges::transform(expression.arguments, arguments.begin(), [&](const auto& each) {
            return lookUp(each);
        }).out;
    return m_terms.findCompound(expression.name, {arguments.begin(), end});
}

Truth Calculator::judgeAtom(const Test& test) const
{
    store::TrieView rest = m_database[test.relation].tuples();
    for (std::size_t column = 0; column + 1 < test.operands.size(); ++column)
        rest = rest.below(lookUp(test.operands[column]));
    if (rest.has(lookUp(test.operands.back())))
        return Truth::True;
    const bool closed =
        test.closed || std::ranges::count(test.closedNames, lookUp(test.operands[0])) > 0;
    return closed ? Truth::False : Truth::Unknown;
}

Truth Calculator::judge(const Test& test)
{
    switch (test.kind) {
    case Test::Kind::Atom:
        return judgeAtom(test);
    case Test::Kind::Compare: {
        const Term left = evaluate(test.operands[0]);
        const Term right = evaluate(test.operands[1]);
        const Truth truth = left == noTerm || right == noTerm
                                ? Truth::Unknown
                                : compare(m_terms, test.comparison, left, right);
        m_metNoValue = m_metNoValue || truth == Truth::Unknown;
        return truth;
    }
    case Test::Kind::Not: {
        const Truth inner = judge(test.parts.front());
        return inner == Truth::Unknown ? inner : truthOf(inner == Truth::False);
    }
    case Test::Kind::Unknown:
        return truthOf(judge(test.parts.front()) == Truth::Unknown);
    case Test::Kind::All:
    case Test::Kind::Any:
        break;
    }
    const Truth decisive = truthOf(test.kind == Test::Kind::Any);
    Truth result = truthOf(test.kind == Test::Kind::All);
    for (const Test& part : test.parts) {
        const Truth truth = judge(part);
        if (truth == decisive)
            return truth;
        if (truth == Truth::Unknown)
            result = truth;
    }
    return result;
}

Term aggregateTerms(store::TermTable& terms, ast::Aggregate function, std::span<const Term> values)
{
    if (function == ast::Aggregate::Count) {
        std::vector<Term> sorted(values.begin(), values.end());
        std::ranges::sort(sorted);
        return terms.internInteger(std::ranges::unique(sorted).begin() - sorted.begin());
    }
    if (!values.empty() && function != ast::Aggregate::Avg
        && std::ranges::all_of(values, isSmall)) {
        if (function != ast::Aggregate::Sum)
            return function == ast::Aggregate::Min ? std::ranges::min(values)
                                                   : std::ranges::max(values);
        return terms.internInteger(std::transform_reduce(values.begin(), values.end(),
                                                         std::int64_t{0}, std::plus(), smallValue));
    }
    const auto result = aggregate(function, valuesOf(terms, values));
    return result ? terms.intern(*result) : noTerm;
}

} // namespace tenon::eval
