// The class's marks as a table. The marks themselves come from course/marking.hpp.
#pragma once

#include "judge/course/attempts.hpp"
#include "judge/course/csv.hpp"
#include "judge/server/course/stored_course.hpp"
#include "judge/server/work/pack_cache.hpp"

namespace judge::server {

// A row of headings, then one for each student. A grade is blank, with a note, while it depends on a
// submission that is still queued or that the judge failed on. Without a course file, each problem is an
// assignment whose best attempt counts. With `for_spreadsheet`, no text can be taken for a formula.
std::vector<course::CsvRow> grade_table(Connection& db, const StoredCourse& course_file, PackCache& packs,
                                        const course::Judge& judge, bool for_spreadsheet);

}  // namespace judge::server
