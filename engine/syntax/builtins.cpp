#include "builtins.h"

#include "calendar.h"
#include "printer.h"
#include "utf8.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

namespace tenon {
namespace {

using Operands = std::span<const Value>;
using MaybeValue = std::optional<Value>;

bool allOfKind(Operands operands, Value::Kind kind)
{
    return std::ranges::all_of(operands, [kind](const Value& value) { return value.is(kind); });
}

bool allIntegers(Operands operands)
{
    return allOfKind(operands, Value::Kind::Integer);
}

bool allStrings(Operands operands)
{
    return allOfKind(operands, Value::Kind::String);
}

bool allNumbers(Operands operands)
{
    return std::ranges::all_of(operands, &Value::isNumber);
}

// Numbers. Integers are computed in 128 bits, where one operation cannot overflow.

__extension__ using WideInteger = __int128;

MaybeValue integerResult(WideInteger number)
{
    using Range = std::numeric_limits<std::int64_t>;
    if (number < Range::min() || number > Range::max())
        return std::nullopt;
    return Value::integer(static_cast<std::int64_t>(number));
}

MaybeValue decimalResult(std::optional<Decimal> number)
{
    return number ? MaybeValue(Value::decimal(*number)) : std::nullopt;
}

MaybeValue applyPlus(Operands operands)
{
    if (allIntegers(operands))
        return integerResult(WideInteger{operands[0].asInteger()} + operands[1].asInteger());
    if (!allNumbers(operands))
        return std::nullopt;
    return decimalResult(operands[0].asDecimal().plus(operands[1].asDecimal()));
}

MaybeValue applyMinus(Operands operands)
{
    static const Value zero = Value::integer(0);
    const Value& left = operands.size() == 2 ? operands.front() : zero;
    const Value& right = operands.back();
    if (allIntegers(operands))
        return integerResult(WideInteger{left.asInteger()} - right.asInteger());
    if (!allNumbers(operands))
        return std::nullopt;
    return decimalResult(left.asDecimal().plus(right.asDecimal().negated()));
}

MaybeValue applyTimes(Operands operands)
{
    if (allIntegers(operands))
        return integerResult(WideInteger{operands[0].asInteger()} * operands[1].asInteger());
    if (!allNumbers(operands))
        return std::nullopt;
    return decimalResult(operands[0].asDecimal().times(operands[1].asDecimal()));
}

MaybeValue applyDivide(Operands operands)
{
    if (allIntegers(operands) && operands[1].asInteger() != 0) {
        const WideInteger dividend = operands[0].asInteger();
        if (dividend % operands[1].asInteger() == 0)
            return integerResult(dividend / operands[1].asInteger());
    }
    if (!allNumbers(operands))
        return std::nullopt;
    return decimalResult(operands[0].asDecimal().dividedBy(operands[1].asDecimal()));
}

MaybeValue applyAbs(Operands operands)
{
    if (!allNumbers(operands))
        return std::nullopt;
    return operands[0].asDecimal() < Decimal() ? applyMinus(operands) : operands[0];
}

MaybeValue applyMod(Operands operands)
{
    if (!allIntegers(operands) || operands[1].asInteger() == 0)
        return std::nullopt;
    const WideInteger divisor = operands[1].asInteger();
    return integerResult((operands[0].asInteger() % divisor + divisor) % divisor);
}

MaybeValue applyRound(Operands operands)
{
    if (!operands[0].isNumber())
        return std::nullopt;
    if (operands.size() == 1) {
        const auto whole = operands[0].asDecimal().rounded(0);
        const auto integer = whole ? whole->toInteger() : std::nullopt;
        return integer ? MaybeValue(Value::integer(*integer)) : std::nullopt;
    }
    const Value& places = operands[1];
    if (!places.is(Value::Kind::Integer) || places.asInteger() < 0
        || places.asInteger() > Decimal::places)
        return std::nullopt;
    return decimalResult(operands[0].asDecimal().rounded(static_cast<int>(places.asInteger())));
}

// Strings

MaybeValue applyConcat(Operands operands)
{
    if (!allStrings(operands))
        return std::nullopt;
    std::string joined;
    for (const Value& part : operands)
        joined += part.text();
    return Value::string(std::move(joined));
}

MaybeValue applyOccurrences(Operands operands)
{
    if (!allStrings(operands) || operands[1].text().empty())
        return std::nullopt;
    const std::string& whole = operands[0].text();
    const std::string& part = operands[1].text();
    std::int64_t count = 0;
    for (auto at = whole.find(part); at != std::string::npos;
         at = whole.find(part, at + part.size()))
        ++count;
    return Value::integer(count);
}

MaybeValue applyLength(Operands operands)
{
    if (!allStrings(operands))
        return std::nullopt;
    const auto startsCodePoint = [](unsigned char byte) { return (byte & 0xC0) != 0x80; };
    return Value::integer(std::ranges::count_if(operands[0].text(), startsCodePoint));
}

MaybeValue applyLowercase(Operands operands)
{
    if (!allStrings(operands))
        return std::nullopt;
    return Value::string(utf8::lowercase(operands[0].text()));
}

/// FNV-1a. Receipts keep it, so it must never change. Git may add carriage returns to a document.
MaybeValue applyChecksum(Operands operands)
{
    if (!allStrings(operands))
        return std::nullopt;
    std::uint64_t sum = 0xCBF29CE484222325;
    for (const unsigned char byte : operands[0].text()) {
        if (byte != '\r')
            sum = (sum ^ byte) * 0x100000001B3;
    }
    return Value::string(fmt::format("{:016x}", sum));
}

MaybeValue applyText(Operands operands)
{
    return allStrings(operands) ? operands[0] : Value::string(toText(operands[0]));
}

// Dates

std::optional<Date> dateOperand(const Value& value)
{
    return value.is(Value::Kind::String) ? parseDate(value.text()) : std::nullopt;
}

MaybeValue applyDays(Operands operands)
{
    const auto from = dateOperand(operands[0]);
    const auto to = dateOperand(operands[1]);
    return from && to ? MaybeValue(Value::integer(daysBetween(*from, *to))) : std::nullopt;
}

template <std::optional<Date> (*Shift)(Date, std::int64_t)>
MaybeValue applyDateShift(Operands operands)
{
    const auto date = dateOperand(operands[0]);
    if (!date || !operands[1].is(Value::Kind::Integer))
        return std::nullopt;
    const auto shifted = Shift(*date, operands[1].asInteger());
    return shifted ? MaybeValue(Value::string(dateText(*shifted))) : std::nullopt;
}

MaybeValue applyYear(Operands operands)
{
    const auto date = dateOperand(operands[0]);
    return date ? MaybeValue(Value::integer(static_cast<int>(date->year()))) : std::nullopt;
}

constexpr std::size_t anyNumberOfOperands = std::numeric_limits<std::size_t>::max();

constexpr auto builtinTable = std::to_array<Builtin>({
    {"+", 2, 2, "a + b: the sum", applyPlus},
    {"-", 1, 2, "a - b: the difference; -a: the negative", applyMinus},
    {"*", 2, 2, "a * b: the product", applyTimes},
    {"/", 2, 2, "a / b: the quotient, an Integer only if nothing remains", applyDivide},
    {"abs", 1, 1, "abs(a): the number without its sign", applyAbs},
    {"mod", 2, 2, "mod(a, b): what remains of Integer a divided by b, with b's sign", applyMod},
    {"round", 1, 2, "round(a): the nearest Integer; round(a, n): a to n places", applyRound},
    {"concat", 2, anyNumberOfOperands, "concat(s, t, ...): one string of them all", applyConcat},
    {"occurrences", 2, 2, "occurrences(s, part): how many times s holds part", applyOccurrences},
    {"length", 1, 1, "length(s): the number of characters", applyLength},
    {"lowercase", 1, 1, "lowercase(s): the string in small letters", applyLowercase},
    {"checksum", 1, 1, "checksum(s): a short code that changes with the string", applyChecksum},
    {"text", 1, 1, "text(v): any value as a string", applyText},
    {"days", 2, 2, "days(from, to): how many days lie from one date to the other", applyDays},
    {"addDays", 2, 2, "addDays(d, n): the date n days later", applyDateShift<addDays>},
    {"addMonths", 2, 2, "addMonths(d, n): the date n months later", applyDateShift<addMonths>},
    {"year", 1, 1, "year(d): the year of a date", applyYear},
});

// Comparisons and aggregates

/// Nothing unless both are numbers or both are strings. UTF-8 bytes sort as their code points do.
std::optional<std::strong_ordering> orderByValue(const Value& left, const Value& right)
{
    if (left.isNumber() && right.isNumber())
        return left.asDecimal() <=> right.asDecimal();
    if (left.is(Value::Kind::String) && right.is(Value::Kind::String))
        return left.text() <=> right.text();
    return std::nullopt;
}

bool orderSatisfies(std::strong_ordering order, ast::Comparison comparison)
{
    using enum ast::Comparison;
    if (order < 0)
        return comparison == Less || comparison == LessOrEqual || comparison == NotEqual;
    if (order > 0)
        return comparison == Greater || comparison == GreaterOrEqual || comparison == NotEqual;
    return comparison == Equal || comparison == LessOrEqual || comparison == GreaterOrEqual;
}

MaybeValue countOfTerms(Operands terms)
{
    std::vector<Value> sorted(terms.begin(), terms.end());
    std::sort(sorted.begin(), sorted.end());
    return Value::integer(std::unique(sorted.begin(), sorted.end()) - sorted.begin());
}

MaybeValue sumOfTerms(Operands terms)
{
    if (allIntegers(terms)) {
        WideInteger sum = 0;
        for (const Value& term : terms)
            sum += term.asInteger();
        return integerResult(sum);
    }
    if (!allNumbers(terms))
        return std::nullopt;

    // The running sum may wrap around; it is right if the wraps cancel, whatever the order.
    Decimal::Units sum = 0;
    std::int64_t wraps = 0;
    for (const Value& term : terms) {
        const Decimal::Units units = term.asDecimal().units();
        if (__builtin_add_overflow(sum, units, &sum))
            wraps += units > 0 ? 1 : -1;
    }
    return wraps == 0 ? decimalResult(Decimal::fromUnits(sum)) : std::nullopt;
}

MaybeValue averageOfTerms(Operands terms)
{
    const auto sum = sumOfTerms(terms);
    return sum ? applyDivide(std::array{*sum, Value::integer(std::ssize(terms))}) : std::nullopt;
}

MaybeValue extremeOfTerms(Operands terms, std::strong_ordering better)
{
    if (terms.empty())
        return std::nullopt;
    const Value* best = &terms.front();
    for (const Value& term : terms) {
        const auto order = orderByValue(term, *best);
        if (!order)
            return std::nullopt;
        if (*order == better || (*order == 0 && term.is(Value::Kind::Integer)))
            best = &term;
    }
    return *best;
}

} // namespace

std::span<const Builtin> builtins()
{
    return builtinTable;
}

const Builtin* findBuiltin(std::string_view name)
{
    const auto found = std::ranges::find(builtinTable, name, &Builtin::name);
    return found == builtinTable.end() ? nullptr : &*found;
}

Truth compare(ast::Comparison comparison, const Value& left, const Value& right)
{
    const auto truth = [](bool holds) { return holds ? Truth::True : Truth::False; };
    if (const auto order = orderByValue(left, right))
        return truth(orderSatisfies(*order, comparison));
    if (comparison == ast::Comparison::Equal)
        return truth(left == right);
    if (comparison == ast::Comparison::NotEqual)
        return truth(left != right);
    return Truth::Unknown;
}

std::optional<Value> aggregate(ast::Aggregate function, std::span<const Value> terms)
{
    switch (function) {
    case ast::Aggregate::Count:
        return countOfTerms(terms);
    case ast::Aggregate::Sum:
        return sumOfTerms(terms);
    case ast::Aggregate::Avg:
        return averageOfTerms(terms);
    case ast::Aggregate::Min:
        return extremeOfTerms(terms, std::strong_ordering::less);
    case ast::Aggregate::Max:
        return extremeOfTerms(terms, std::strong_ordering::greater);
    }
    return std::nullopt;
}

std::optional<Value> evaluate(const ast::Term& expression, const Bindings& bindings)
{
    if (expression.is(ast::Term::Kind::Constant))
        return expression.value;
    if (expression.is(ast::Term::Kind::Variable)) {
        const auto bound = bindings.find(expression.name);
        return bound == bindings.end() ? std::nullopt : MaybeValue(bound->second);
    }

    std::vector<Value> operands;
    operands.reserve(expression.arguments.size());
    for (const ast::Term& argument : expression.arguments) {
        auto operand = evaluate(argument, bindings);
        if (!operand)
            return std::nullopt;
        operands.push_back(std::move(*operand));
    }
    if (expression.is(ast::Term::Kind::Compound))
        return Value::compound(expression.name, std::move(operands));

    const Builtin* builtin = findBuiltin(expression.name);
    if (!builtin || operands.size() < builtin->fewestArguments
        || operands.size() > builtin->mostArguments)
        return std::nullopt;
    return builtin->apply(operands);
}

bool isDate(std::string_view text)
{
    return parseDate(text).has_value();
}

} // namespace tenon
