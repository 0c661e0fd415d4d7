// Other facts in a fork, and the conclusions that move with them.
#pragma once

#include "explanation.h"

#include <set>

namespace tenon {

/// Switches a given fact off, adds one, or with both changes a value.
struct Supposition {
    std::optional<Fact> without;
    std::optional<Fact> with;
};

struct WhatIf {
    Session session;
    Diff moved; ///< conclusions only, not the supposed facts themselves
};

Result<WhatIf> suppose(const Session& session, const std::vector<Supposition>& suppositions,
                       const std::stop_token& stop = {});

/// `fact` with another value, as a person types it. Where the old value is a string, the new one
/// needs no quotes; a whole number stays a decimal where the old value is one.
Result<Fact> withValue(const Session& session, Fact fact, const std::string& typed);

/// The facts that are worth changing: those that the explanation rests on, and all else that is
/// given about the subject of its goal. Those of that subject come first.
std::vector<Fact> leversOf(const Session& session, const Explanation& explanation);

/// The indexes of the reasons that are otherwise in `other`, or missing from it.
std::set<std::size_t> movedReasons(const Explanation& explanation, const Session& session,
                                   const Session& other);

} // namespace tenon
