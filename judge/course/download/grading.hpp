// Grades a planned class on all of the engine's slots.
//
// A worker takes the next team, judges it, and at once puts the result and the feedback pages in the work
// folder; only a short row stays in memory. Nothing in the output folder changes until publish().
// An interrupted batch needs no journal to resume: what was judged is in the engine's cache.
#pragma once

#include <stop_token>

#include "judge/course/download/plan.hpp"
#include "judge/engine/engine.hpp"

namespace judge {

// Fills in the rows of plan.sheet, for its shard. Throws Interrupted, and HostError if `work` cannot be
// written.
void grade_class(Plan& plan, Engine& engine, const fs::path& work, const std::stop_token& stop);

}  // namespace judge
