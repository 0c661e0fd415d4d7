// Whether a whole record is sound, and the rules as they stand came through its gates.
#pragma once

#include "gate.h"

namespace tenon::review {

/// The record's faults, and each adoption whose gate is not open or that was pushed aside.
Diagnostics auditRecord(const Record& record);

struct Clearance {
    const Change* change = nullptr; ///< the one that covers the rules, if they are approved
    std::vector<std::string> blockers;
};

/// Whether the rules as they stand were approved.
Checked<Clearance> clearanceOf(const Workspace& workspace, const Record& record);

} // namespace tenon::review
