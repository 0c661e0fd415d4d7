// The two ways to look for witnesses. For the files of this folder only.
#pragma once

#include "witness_box.h"

namespace tenon {

struct SolverReport {
    Gaps gaps;         ///< the search is complete if there are none
    bool more = false; ///< it ended before it had seen every way of differing
};

SolverReport searchBySolving(const CaseSpace& space, const std::string& solver, WitnessBox& box);

/// Tries a fixed sequence of changes to the known cases, and cases made up of the rules' constants.
void searchByVarying(const CaseSpace& space, const WitnessOptions& options, WitnessBox& box);

} // namespace tenon
