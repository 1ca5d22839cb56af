#include "judge/server/course/grade_table.hpp"

#include <algorithm>

#include "judge/base/words.hpp"
#include "judge/course/sheet.hpp"
#include "judge/server/store/problems.hpp"

namespace judge::server {
namespace {

std::string note_on(const course::Mark& mark, const course::TeamMarks& marks) {
  if (mark.override_note) return "set by an instructor: " + *mark.override_note;
  if (!marks.choice) return "nothing submitted";
  if (!mark.raw) return marks.result().message;
  Words notes;
  if (marks.counted().student != mark.student) notes.push_back("submitted by " + marks.counted().student);
  if (const auto late = marks.choice->lateness.by; late.count() > 0)
    notes.push_back("late by " + course::format_span(late));
  if (const int days = mark.late_days.value_or(0); days > 0)
    notes.push_back("uses " + base::counted(days, "late day"));
  if (!marks.missing_files.empty()) notes.push_back("lacks " + base::join(marks.missing_files, ", "));
  if (!mark.grade) notes.emplace_back("no written points yet");
  return base::join(notes, "; ");
}

}  // namespace

std::vector<course::Assignment> assignments_to_grade(Connection& db, const StoredCourse& stored) {
  if (!stored.unknown.empty()) throw base::UserError("mend the course file first: " + stored.unknown.front());
  if (stored.text) return stored.course.assignments;
  std::vector<course::Assignment> assignments;
  for (const Problem& problem : list_problems(db)) {
    if (!list_entries(db, {.problem = problem.name, .limit = 1}).empty())
      assignments.push_back(default_assignment(problem.name));
  }
  return assignments;
}

std::vector<course::Person> students_of(const StoredCourse& stored) {
  std::vector<course::Person> students = stored.course.roster.people();
  std::erase_if(students, [&](const course::Person& person) { return stored.removed.contains(person.id); });
  return students;
}

std::vector<course::CsvRow> grade_table(StoredTerm& term, const std::vector<course::Assignment>& assignments,
                                        const std::vector<course::Person>& students, bool for_spreadsheet) {
  const auto text = [&](const std::string& cell) { return for_spreadsheet ? course::csv_text(cell) : cell; };
  std::vector<course::CsvRow> table{course::CsvRow{"student", "name", "section"}};
  std::map<std::string, std::size_t> row_of;
  for (const course::Person& person : students) {
    row_of[person.id] = table.size();
    table.push_back({text(person.id), text(person.name), text(person.section)});
  }
  // The written points come last, so that every assignment has five columns, whichever of them have such
  // points.
  std::vector<course::CsvRow> written(table.size());
  for (const course::Assignment& assignment : assignments) {
    for (const char* part : {"", " raw", " penalty", " submission", " note"})
      table[0].push_back(text(assignment.name + part));
    if (assignment.written_points > 0) written[0].push_back(text(assignment.name + " written"));
    term.mark_class(assignment, students, [&](const course::TeamMarks& marks) {
      for (const course::Mark& mark : marks.members) {
        const auto row = row_of.find(mark.student);
        if (row == row_of.end()) continue;
        course::CsvRow& cells = table[row->second];
        cells.insert(cells.end(),
                     {course::points_cell(mark.grade), course::points_cell(mark.raw),
                      course::points_cell(mark.penalty),
                      marks.choice ? std::to_string(marks.counted().id) : "", text(note_on(mark, marks))});
        if (assignment.written_points > 0) written[row->second].push_back(course::points_cell(mark.written));
      }
    });
  }
  for (std::size_t row = 0; row < table.size(); ++row)
    std::ranges::move(written[row], std::back_inserter(table[row]));
  return table;
}

Words fill_gradebook_column(course::Gradebook& gradebook, std::size_t column, StoredTerm& term,
                            const course::Assignment& assignment,
                            const std::vector<course::Person>& students) {
  std::map<std::string, course::GradebookEntry> grades;
  Words waiting;
  term.mark_class(assignment, students, [&](const course::TeamMarks& marks) {
    for (const course::Mark& mark : marks.members) {
      grades[mark.student] = {.grade = mark.grade, .out_of = term.out_of(assignment, marks)};
      if (marks.choice && !mark.grade) waiting.push_back(mark.student);
    }
  });
  std::vector<course::GradebookEntry> entries;
  entries.reserve(students.size());
  for (const course::Person& student : students)
    entries.push_back({student, grades.at(student.id).grade, grades.at(student.id).out_of});
  Words notes = gradebook.fill(column, entries);
  if (!waiting.empty())
    notes.push_back(assignment.name + ": these have no grade yet, so their cells are as they were: " +
                    base::first_few(waiting) + ".");
  return notes;
}

}  // namespace judge::server
