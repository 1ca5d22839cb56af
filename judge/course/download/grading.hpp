// Grades a planned class on all of the engine's slots.
//
// A thread takes the next team, marks it, and hands its result on at once; only a short row stays in memory.
// An interrupted run needs no journal to resume, since what was judged is in the engine's cache.
#pragma once

#include "judge/course/download/plan.hpp"
#include "judge/course/sheet.hpp"
#include "judge/engine/engine.hpp"

namespace judge::course {

// Called from several threads, with one team's rows, to which it may add, and the result that counts for
// them. The result is null if they handed in nothing.
using OnMarked = std::function<void(std::vector<GradeRow>& rows, const model::Result* result)>;

// The number of times that grade_class will call `on_marked`.
std::size_t count_teams(const Plan& plan);

// Fills in the rows of plan.sheet, for its shard. Throws Interrupted, and whatever `on_marked` throws.
void grade_class(Plan& plan, engine::Engine& engine, const std::stop_token& stop, const OnMarked& on_marked);

}  // namespace judge::course
