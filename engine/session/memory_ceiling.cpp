#include "memory_ceiling.h"

#include <algorithm>
#include <atomic>

namespace tenon {
namespace {

/// Tenon's own programs, such as the guide and the review gate, must always fit.
constexpr std::uint64_t lowestCeiling = std::uint64_t{32} << 20;

std::atomic<std::uint64_t> ceilingBytes = UINT64_MAX;

} // namespace

void setMemoryCeiling(std::uint64_t bytes)
{
    ceilingBytes = std::max(bytes, lowestCeiling);
}

std::uint64_t memoryCeiling()
{
    return ceilingBytes;
}

} // namespace tenon
