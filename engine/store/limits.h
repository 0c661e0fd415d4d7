// How far an evaluation may go.
#pragma once

#include <cstdint>

namespace tenon {

struct Limits {
    std::uint64_t facts = 200'000'000;
    std::uint64_t rounds = 1'000'000; ///< of one stratum
    std::uint64_t memoryBytes = std::uint64_t{4} << 30;

    static Limits none() { return {UINT64_MAX, UINT64_MAX, UINT64_MAX}; }
};

} // namespace tenon
