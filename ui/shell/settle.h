// Waiting until the window shows all that it is going to, for screenshots, tests and benchmarks.
#pragma once

#include <chrono>

namespace tenon::ui {

/// Handles events until no job has work left. False if that takes longer than `patience`.
bool settle(std::chrono::milliseconds patience = std::chrono::minutes(1));

} // namespace tenon::ui
