// The stopwatch that the benchmarks share.
#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace tenon::bench {

template <class Work>
double milliseconds(Work&& work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
}

template <class Work>
double medianMilliseconds(int runs, Work&& work)
{
    std::vector<double> times(runs);
    std::ranges::generate(times, [&] { return milliseconds(work); });
    std::ranges::sort(times);
    return times[times.size() / 2];
}

} // namespace tenon::bench
