// The two ways to look for witnesses. For the files of this folder only.
#pragma once

#include "symbolic_rules.h"
#include "witness_box.h"

namespace tenon {

/// Complete unless it gives gaps. Sets `more` if it ends before it has seen every way of differing.
Gaps searchBySolving(const CaseSpace& space, const std::string& solver, WitnessBox& box,
                     bool& more);

/// Tries a fixed sequence of changes to the known cases, and cases made up of the rules' constants.
void searchByVarying(const CaseSpace& space, const WitnessOptions& options, WitnessBox& box);

} // namespace tenon
