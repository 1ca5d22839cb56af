// A course's rules and a student's grade in sentences, for that student. Reports and the daemon share them.
#pragma once

#include <string>

#include "judge/course/marking.hpp"

namespace judge::course {

// Which attempt counts and why, and all that changed its score into the grade.
Words explain_mark(const TeamMarks& marks, const Mark& mark, const Assignment& assignment,
                   const TimeZone& zone);

// What happens to late work. Empty if there is no deadline.
std::string late_rule(const Assignment& assignment);

}  // namespace judge::course
