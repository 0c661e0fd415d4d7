// What a fact rests on, and what rests on it.
#pragma once

#include "proof.h"

#include <stop_token>
#include <string>
#include <vector>

namespace tenon {

/// The sorted names of the sources of the proof's given facts.
std::vector<std::string> sourcesOf(const Proof& proof);

/// The product of the weights of its given facts, each counted once; 0 if the goal does not hold.
double weightOf(const Proof& proof);

/// The facts that some rule derives with the help of `fact`, at any depth, ordered as a diff.
Result<std::vector<Fact>> dependents(const Session& session, const Fact& fact,
                                     const std::stop_token& stop = {});

} // namespace tenon
