// Fills grades into the instructor's own export from Canvas, Moodle or Blackboard, and changes nothing else
// in it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/course/course.hpp"
#include "judge/course/people_table.hpp"

namespace judge::course {

struct GradebookEntry {
  Person student;
  std::optional<double> grade;  // none leaves the cell as it is
  std::optional<double> out_of;
};

class Gradebook {
 public:
  // Throws UserError.
  Gradebook(std::string_view bytes, std::string origin, const base::NamedEncoding& encoding = {});

  // The column for that assignment, whose pack has that title. Throws UserError with the choices.
  std::size_t column_for(const Assignment& assignment, const std::string& title) const;

  // Scales each grade to the column's own maximum, if it states one. An excused student stays excused,
  // and a column that takes only a scale's labels stays as it is.
  // Returns a sentence for each thing that the instructor should know, such as a grade that found no row.
  std::vector<std::string> fill(std::size_t column, const std::vector<GradebookEntry>& entries);

  // The export byte for byte, but for the cells that were filled. Those have its own decimal mark.
  std::string bytes() const { return with_changed_cells(source_, table_.file, filled_); }

 private:
  std::string heading(std::size_t column) const { return table_.file.cell(table_.header, column); }
  std::string stated_maximum(std::size_t column, std::size_t row) const;
  double maximum(std::size_t column, std::size_t row) const;  // 0 if it cannot be read
  Words scale_labels(std::size_t column) const;
  void note(std::size_t column, const std::string& text);
  double scaled(std::size_t column, std::size_t row, const GradebookEntry& entry);
  void fill_cell(std::size_t column, std::size_t row, const GradebookEntry& entry);
  std::optional<std::size_t> row_of(const Person& student) const;
  bool has_decimal_commas() const;

  std::string source_;
  PeopleTable table_;
  Roster people_;
  std::optional<std::size_t> worksheet_grade_;  // Moodle's grading worksheet is for one assignment
  bool decimal_commas_ = false;
  CellChanges filled_;
  Words notes_;  // for the column that is being filled
};

}  // namespace judge::course
