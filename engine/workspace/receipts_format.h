// The first line of a receipts file, which states its format.
#pragma once

#include "engine/syntax/torn_receipt.h"

namespace tenon {

/// Refuses receipts of a newer format. Any other source passes, since receipts can be written by
/// hand.
Result<> checkReceiptsFormat(const SourcePtr& source);

} // namespace tenon
