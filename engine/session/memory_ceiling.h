// The most memory that any one evaluation of this process may take, whatever its own limits say.
#pragma once

#include <cstdint>

namespace tenon {

/// For a program that evaluates many things at once, and must outlive each. It holds for the
/// sessions that are loaded from then on; at first there is none.
void setMemoryCeiling(std::uint64_t bytes);
std::uint64_t memoryCeiling();

} // namespace tenon
