// Gives each library of a program a row of the boxology, with the user's rules that serve it.
#pragma once

#include "wiring.h"

namespace tenon {

/// What each rule, and after the rules each request, directly depends on.
using Dependencies = std::vector<std::vector<std::uint32_t>>;

Dependencies dependenciesOf(const Wiring& wiring);

/// For each rule, and after the rules each request. Rows count from 0, in the order in which the
/// work goes. With fewer than two libraries there is one.
std::vector<std::size_t> rowsOf(const Wiring& wiring, const Dependencies& on);

bool isOfLibrary(const Rule& rule);
/// A library's rule, or a user's that gives a library its input.
bool servesLibrary(const Rule& rule);

/// For a library's repair or rerun, the request that it makes good. Else the request itself.
std::size_t principalOf(const Wiring& wiring, std::size_t request);

/// The principal requests whose receipts the read takes up. Those by which a library only keeps
/// its books are left out: that a line was said, or that any of its calls failed.
std::set<std::size_t> requestsOf(const Wiring& wiring, std::size_t rule, const Wiring::Read& read);

} // namespace tenon
