// Grades one student, or one team of partners, for one assignment.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "judge/course/download/plan.hpp"
#include "judge/model/submission/submission.hpp"

namespace judge {

struct Marked {
  std::vector<GradeRow> rows;    // one for each member
  std::optional<Result> result;  // of the attempt that counts; none if nobody sent anything
};

// Whatever `judge` throws, but for Interrupted, becomes these students' row.
Marked mark_team(const Plan& plan, const Task& task, const Team& team,
                 const std::function<Result(const Pack&, const Submission&)>& judge);

// The uploads of all members, in one order wherever it is asked.
std::vector<const Upload*> uploads_of(const Plan& plan, const Team& team);

}  // namespace judge
