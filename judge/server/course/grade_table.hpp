// The class's marks as a table, and in a course site's gradebook. The marks come from course/marking.hpp.
#pragma once

#include <vector>

#include "judge/course/csv.hpp"
#include "judge/course/gradebook.hpp"
#include "judge/server/course/stored_course.hpp"
#include "judge/server/course/stored_term.hpp"

namespace judge::server {

// Without a course file, each problem that has a submission is one. Throws UserError if the course file names
// someone who is not in the class.
std::vector<course::Assignment> assignments_to_grade(Connection& db, const StoredCourse& stored);

// Those who have not been removed.
std::vector<course::Person> students_of(const StoredCourse& stored);

// A row of headings, then one for each student. A grade is blank, with a note, while it depends on a
// submission that is still queued or that the judge failed on. With `for_spreadsheet`, no text can be taken
// for a formula.
std::vector<course::CsvRow> grade_table(StoredTerm& term, const std::vector<course::Assignment>& assignments,
                                        const std::vector<course::Person>& students, bool for_spreadsheet);

// Fills one column, and returns what the instructor should know.
Words fill_gradebook_column(course::Gradebook& gradebook, std::size_t column, StoredTerm& term,
                            const course::Assignment& assignment,
                            const std::vector<course::Person>& students);

}  // namespace judge::server
