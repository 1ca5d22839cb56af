// A graded class for people: the instructor's index.html, and each student's feedback page.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/report/class/overview.hpp"

namespace judge {

std::string index_page(const Sheet& sheet, const std::vector<Section>& sections);

// Holds no flag, and of a secret test only its name, verdict and reason.
std::string feedback_page(const GradeRow& row, const Result& result);

// For each id, a file name that is safe on any system and is no other's, even where letter case is ignored.
std::map<std::string, std::string> safe_file_names(const std::vector<std::string>& ids);

}  // namespace judge
