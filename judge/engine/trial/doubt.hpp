// Tells which failures may be the machine's doing, and so must be run again before they count.
#pragma once

#include <cmath>

#include "judge/engine/trial/verdict.hpp"

namespace judge::engine {

// A busy machine makes the same work take more CPU time, so a program may run on for this share of its limit.
// If it ends by then, its time-out is in doubt.
inline constexpr double kCpuGrace = 0.5;

// The time-out of a program that was kept from running for this share of the wall limit is in doubt.
inline constexpr double kKeptWaiting = 0.1;

inline sandbox::Duration as_duration(Seconds time) {
  return std::chrono::duration_cast<sandbox::Duration>(time);
}
inline double as_milliseconds(sandbox::Duration time) { return std::round(Seconds(time).count() * 1e4) / 10; }

enum class Doubt { none, time_out, ending };

// The sandbox sees neither a signal that a runtime handles, nor what ended a program's child.
bool may_have_been_killed(const sandbox::Outcome& outcome);

Doubt doubt_about(const Evidence& evidence, model::Verdict verdict, const sandbox::Limits& limits);

}  // namespace judge::engine
