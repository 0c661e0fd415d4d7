// Seeded programs, each of which strains another part of the engine.
#pragma once

#include <string>

namespace tenon::bench {

/// Which of `airports` can be reached from which: dense recursion.
std::string routes(int airports);
/// Who controls which company through chains of majority holdings: sparse recursion.
std::string holdings(int companies);
/// Invoices under 200 rules with thresholds, exceptions and a sum: loading and negation.
std::string invoices(int count);
/// Products in a deep tree of categories: inheritance.
std::string catalogue(int products);

/// The facts that `auditRule` reads.
std::string auditFacts(int payments);
/// A rule of twelve conditions, in the order that `seed` gives.
std::string auditRule(unsigned seed);

} // namespace tenon::bench
