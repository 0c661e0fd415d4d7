// Traces what is sent with each request back to the boxes that hold it.
#pragma once

#include "boxology_sheet.h"

namespace tenon {

/// A rule's head, and the row to one of whose calls its value is sent.
using SentHeads = std::set<std::pair<const ast::Atom*, std::size_t>>;

/// Draws an arrow into each call from all that it is sent, apart from prompts and host fields.
SentHeads addRequestInputs(BoxologySheet& sheet);

} // namespace tenon
