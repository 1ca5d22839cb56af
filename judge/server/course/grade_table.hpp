// The class's grades, by the same rules as `judge grade`.
#pragma once

#include "judge/course/csv.hpp"
#include "judge/server/course/stored_course.hpp"

namespace judge::server {

// A row of headings, then one for each student. A grade is blank, with a note, while it hangs on a submission
// that is still queued or that the judge failed on. Without a course file, each problem is an assignment
// whose best attempt counts. With `for_spreadsheet`, no text can be taken for a formula.
std::vector<CsvRow> grade_table(Connection& db, const Syllabus& syllabus, bool for_spreadsheet);

}  // namespace judge::server
