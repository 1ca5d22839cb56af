// A graded class for people: the instructor's index.html, and each student's feedback page.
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

}  // namespace judge::report
