// The first line of a receipts file, which states its format.
#pragma once

#include "engine/syntax/diagnostic.h"

#include <string_view>

namespace tenon {

inline constexpr std::string_view receiptsHeading = "// tenon receipts 1\n";

/// Refuses receipts of a newer format. Any other source passes, since receipts can be written by
/// hand.
Result<> checkReceiptsFormat(const SourcePtr& source);

} // namespace tenon
