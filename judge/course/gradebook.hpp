// Fills grades into the instructor's own export from Canvas or Moodle, and changes nothing else in it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/course/course.hpp"
#include "judge/course/roster.hpp"

namespace judge::course {

struct GradebookEntry {
  Person student;
  std::optional<double> grade;  // none leaves the cell as it is
  std::optional<double> out_of;
};

class Gradebook {
 public:
  // Throws UserError.
  Gradebook(std::string_view bytes, std::string origin);

  // The column for that assignment, whose pack has that title. Throws UserError with the choices.
  std::size_t column_for(const Assignment& assignment, const std::string& title) const;

  // Scales each grade to the column's own maximum, if it states one. An excused student stays excused.
  // Returns a sentence for each thing that the instructor should know, such as a grade that found no row.
  std::vector<std::string> fill(std::size_t column, const std::vector<GradebookEntry>& entries);

  // In the export's own separator, encoding and decimal mark.
  std::string bytes() const { return csv_bytes(table_.file); }

 private:
  std::string heading(std::size_t column) const { return table_.file.cell(table_.header, column); }
  std::optional<double> maximum(std::size_t column, std::size_t row) const;
  std::optional<std::size_t> row_of(const Person& student) const;
  bool has_decimal_commas() const;

  PeopleTable table_;
  Roster people_;
  std::optional<std::size_t> worksheet_grade_;  // Moodle's grading worksheet is for one assignment
};

}  // namespace judge::course
