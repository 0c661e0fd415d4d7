// The text of a Word file.
#pragma once

#include "office_archive.h"

#include <string>

namespace tenon {

/// The body as it reads with all tracked changes accepted, then its footnotes and endnotes.
/// Automatic numbers are written out, a note's in brackets. A blank line follows a paragraph; a
/// table has a line a row and a tab between cells. Pages break where Word last broke them.
Result<std::string> wordText(const OfficeArchive& archive);

} // namespace tenon
