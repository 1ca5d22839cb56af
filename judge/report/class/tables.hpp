// A graded class for other programs.
#pragma once

#include <string>

#include "judge/course/sheet.hpp"

namespace judge::report {

// A row for each student and assignment. A grade that is not known is an empty cell.
std::string grades_csv(const course::Sheet& sheet);

// A suite for each assignment, and a case for each student: failed if not accepted, an error if the judge
// failed, skipped if missing.
std::string junit_xml(const course::Sheet& sheet);

// Each assignment's "late_days_used", for the course file. One with a judge error is left out, as its days
// are not known. Empty if none of them takes late days.
std::string late_days_json(const course::Sheet& sheet);

}  // namespace judge::report
