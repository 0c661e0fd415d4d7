// What git remembers of a workspace. Outside git, or without it, that is nothing.
#pragma once

#include "edition.h"

#include <set>

namespace tenon::review {

/// `present`, with the programs, libraries and decisions that HEAD has. It may have no programs.
Edition committedEdition(const Workspace& workspace, Edition present);

/// The text of each event that HEAD or an ancestor holds and `present` lacks. Both go by their
/// names below changes/.
std::map<std::string, std::string> eventsOnlyInGit(const std::filesystem::path& root,
                                                   const std::set<std::string>& present);

} // namespace tenon::review
