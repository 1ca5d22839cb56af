// Puts a team's marks into a sheet's rows, with the notes and flags that explain them. It computes no grade.
#pragma once

#include "judge/course/download/download_attempts.hpp"
#include "judge/course/download/plan.hpp"
#include "judge/course/marking.hpp"
#include "judge/course/sheet.hpp"

namespace judge::course {

// One row for each member.
std::vector<GradeRow> rows_of(const TeamMarks& marks, const Plan& plan, const Task& task,
                              const DownloadAttempts& download);

}  // namespace judge::course
