// The warning that an operation gave no value.
#pragma once

#include "engine/analysis/program.h"
#include "executor.h"

namespace tenon::eval {

/// Adds the `no-value` warning for a misfire in `branch`, unless its place has one already.
void warnOfMisfire(const Misfire& misfire, const Place& statement, const Branch& branch,
                   const VariableNames& names, const store::TermTable& terms,
                   Diagnostics& warnings);

/// The values of the variables that are bound outside aggregates.
Bindings bindingsOf(const VariableNames& names, std::span<const Term> registers,
                    const Branch& branch, const store::TermTable& terms);

} // namespace tenon::eval
