// Receipts whose quotes were measured against a text that has changed since.
#pragma once

#include "receipt.h"

#include <set>

namespace tenon {

/// What `checksum` gives in a rule for the request's `groundIn`; empty if it has none.
std::string groundChecksumOf(const Request& request);

/// A receipt without a checksum, such as one written by hand, is never outdated.
bool isOutdated(const Request& request, const Receipt& receipt);

std::set<Value> outdatedRequests(const Session& session);

/// One for each outdated receipt, at its place.
Diagnostics warningsOfOutdated(const Session& session);

} // namespace tenon
