// Plain English for people who know no .fx, made from the names in the rules, without a model.
#pragma once

#include "needs.h"
#include "proof.h"
#include "why_not.h"

#include <string>
#include <string_view>

namespace tenon {

/// `needsReceipt`, `needs_receipt` and `policy#NeedsReceipt` all read "needs receipt".
std::string plainName(std::string_view name);
std::string plainReading(const Value& value);

// Clauses, without a capital or a full stop: "the amount of c1 is 72.5", "c1 is a claim".
// A variable reads as its value if `bindings` has one, else as its name.

std::string plainReading(const Fact& fact);
std::string plainReading(const ast::Atom& atom, const Bindings& bindings = {});
std::string plainReading(const ast::Condition& condition, const Bindings& bindings = {});
std::string plainReading(const ast::Goal& goal, const Bindings& bindings = {});

// Whole sentences.

/// "If ..., then ...."
std::string plainReading(const Rule& rule);
/// "..., because ....", or where a given fact comes from.
std::string plainReading(const ProofStep& step);
/// "It is not known whether ...." or "It is not the case that ...."
std::string plainReading(const Blocker& blocker);
/// "It would be enough to know that ...."
std::string plainReading(const std::vector<Need>& option);

} // namespace tenon
