// Recognises Moodle's grading worksheet by its shape, which is the same in every language, as its headings
// are not.
//
// Moodle writes the columns in this order: the participant, the full name, some more about the student, the
// grade, its maximum or its scale, perhaps a workflow state, whether the grade can be changed, and then "Last
// modified (submission)" and, further on, "Last modified (grade)".
#pragma once

#include <optional>

#include "judge/course/csv.hpp"

namespace judge::course {

struct Worksheet {
  static constexpr std::size_t kParticipant = 0;
  static constexpr std::size_t kName = 1;

  std::size_t grade = 0;
  std::size_t range = 0;  // the maximum, or the scale's labels on a line each
  std::size_t submitted = 0;
};

// The columns, if the rows from `header` on have that shape.
std::optional<Worksheet> find_worksheet(const CsvFile& file, std::size_t header);

}  // namespace judge::course
