// From the words after a command's name to its arguments, and the command's help.
#pragma once

#include "command.h"

#include <span>

namespace tenon::cli {

/// Nothing is checked if the words ask for help; the result then has "--help" alone.
Result<Arguments> parseArguments(const Command& command, std::span<const std::string> words);

std::string helpOf(const Command& command);

} // namespace tenon::cli
