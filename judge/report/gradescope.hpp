// A result as Gradescope's results.json.
#pragma once

#include <string>

#include "judge/model/result/student_view.hpp"

namespace judge::report {

// One entry for each group, all as plain text. A judge error has no score, which Gradescope shows as a failed
// autograder and not as a zero.
std::string gradescope_json(const model::StudentResult& shown);

// Whether the text is such a result.
bool is_gradescope_json(std::string_view text);

}  // namespace judge::report
