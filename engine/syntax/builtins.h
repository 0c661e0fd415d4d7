// What operators, builtins, comparisons and aggregates compute. Nothing means "no value".
#pragma once

#include "tree.h"

#include <optional>
#include <span>
#include <string_view>

namespace tenon {

struct Builtin {
    std::string_view name; ///< also "+", "-", "*" and "/"
    std::size_t fewestArguments;
    std::size_t mostArguments;
    std::string_view summary; ///< for completion and hover
    std::optional<Value> (*apply)(std::span<const Value> arguments);
};

std::span<const Builtin> builtins();
const Builtin* findBuiltin(std::string_view name);

Truth compare(ast::Comparison comparison, const Value& left, const Value& right);

/// `terms` holds the term's value in each row. With no rows, avg, min and max give nothing.
std::optional<Value> aggregate(ast::Aggregate function, std::span<const Value> terms);

/// Nothing also if a variable is unbound.
std::optional<Value> evaluate(const ast::Term& expression, const Bindings& bindings = {});

/// Whether `text` is a day of the calendar, written like "2027-03-01".
bool isDate(std::string_view text);

} // namespace tenon
