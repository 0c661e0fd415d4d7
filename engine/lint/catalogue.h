// What each diagnostic code means, with a faulty example and its mended twin.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace tenon {

struct CodeHelp {
    std::string code;
    std::string explanation; ///< Markdown; its first paragraph is a summary
    std::string faulty;      ///< .fx text
    std::string mended;
};

std::span<const CodeHelp> codeCatalogue();
const CodeHelp* helpFor(std::string_view code);

/// For a terminal or a tooltip.
std::string toText(const CodeHelp& help);

} // namespace tenon
