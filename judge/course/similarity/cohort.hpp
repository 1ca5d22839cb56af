// Picks what the similarity check compares, from any source of attempts. Only source text is kept in memory.
#pragma once

#include "judge/base/aliases.hpp"
#include "judge/course/attempts.hpp"
#include "judge/course/policy.hpp"
#include "judge/course/similarity/similarity.hpp"

namespace judge::course {

struct ClassToCompare {
  Words students;
  std::function<std::string(const Attempt&)> label;  // makes a work's id; earlier attempts add their number
  std::vector<Assignment> assignments;               // partners in any of these are never paired
  std::size_t attempts = 1;                          // how many of each student's last attempts to take
  bool names_other_files = true;                     // the report lists files that are not source code
  bool earlier = false;                              // a class of an earlier year
};

void add_class(Cohort& cohort, const ClassToCompare& wanted, AttemptSource& source,
               const model::Languages& languages);

// Adds the code that the pack gives to every student.
void add_starters(Cohort& cohort, const model::Pack& pack);

}  // namespace judge::course
