// The text of a PDF file.
#pragma once

#include "engine/syntax/diagnostic.h"

#include <stop_token>
#include <string>
#include <string_view>

namespace tenon {

/// A form feed stands between two pages. A page keeps its layout, so that a table's rows stay
/// together; columns of running text come one after the other. An error's message gives only the
/// problem, and more than `mostText` bytes is "program-output".
Result<std::string> pdfText(std::string_view bytes, std::size_t mostText,
                            const std::stop_token& stop);

} // namespace tenon
