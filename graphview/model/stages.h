// Sorts the rules of a program into the processes of its boxology.
#pragma once

#include "wiring.h"

namespace tenon {

/// The rules that wait for the same requests.
struct Stage {
    std::set<std::size_t>
        requests;        ///< at any depth; for copying rules, the one that they copy from
    bool copies = false; ///< they only copy fields of a receipt

    friend auto operator<=>(const Stage&, const Stage&) = default;
};

struct Stages {
    explicit Stages(const Wiring& wiring);

    std::vector<Stage> ofRule;
    /// For each request whose receipt can lead to another of its kind: "while N < 3", or
    /// "unbounded".
    std::map<std::size_t, std::string> loopBounds;
};

} // namespace tenon
