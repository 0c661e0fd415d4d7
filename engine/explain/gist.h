// A rule in words without variables: "the price is at most 450" for "P is at most 450".
#pragma once

#include "why_not.h"

#include <string>

namespace tenon {

/// "The decision of the claim is refused if the amount is more than 60." A variable that has no
/// such name, as one of two objects of a class, stays as it is.
std::string gistOf(const Rule& rule);

/// A clause for one of its conditions, or for a variant of one: "the amount is more than 61".
std::string gistOf(const Rule& rule, const ast::Condition& condition);

/// Why the rule does not apply, in the same words, and so without the values of any one case.
std::string gistOf(const Rule& rule, const Blocker& blocker);

} // namespace tenon
