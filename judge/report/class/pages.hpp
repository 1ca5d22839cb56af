// A graded class for people: the instructor's index.html, and each student's page for them and for staff.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/model/result/student_view.hpp"
#include "judge/report/class/overview.hpp"

namespace judge::report {

std::string index_page(const course::Sheet& sheet, const std::vector<Section>& sections);

// Shows the row's notes, and none of its flags.
std::string feedback_page(const course::GradeRow& row, const model::StudentResult& result);

// The page with the whole result, secret tests too. The row must have its feedback page's path.
std::string staff_page_path(const course::GradeRow& row);
// Only a row with shortfalls has such a page.
void write_staff_page(const fs::path& folder, const course::GradeRow& row, const model::Result& result);

}  // namespace judge::report
