// A result as Gradescope's results.json.
#pragma once

#include <string>

#include "judge/model/result/result.hpp"

namespace judge {

// One entry for each group, with only what a student may see, all as plain text. A judge error has no score,
// which Gradescope shows as a failed autograder and not as a zero.
std::string gradescope_json(const Result& result);

}  // namespace judge
