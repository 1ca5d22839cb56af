#include "judge/server/course/grade_table.hpp"

#include <algorithm>

#include "judge/base/error.hpp"
#include "judge/base/words.hpp"
#include "judge/course/marking.hpp"
#include "judge/course/sheet.hpp"
#include "judge/server/course/stored_attempts.hpp"
#include "judge/server/store/problems.hpp"
#include "judge/server/store/submissions.hpp"

namespace judge::server {
namespace {

std::vector<course::Assignment> assignments_to_grade(Connection& db, const StoredCourse& course_file) {
  if (course_file.text) return course_file.course.assignments;
  std::vector<course::Assignment> assignments;
  for (const Problem& problem : list_problems(db)) {
    if (list_entries(db, {.problem = problem.name, .limit = 1}).empty()) continue;
    assignments.push_back({.name = problem.name, .problem = problem.name, .best_attempt = true});
  }
  return assignments;
}

std::string note_on(const course::Mark& mark, const course::TeamMarks& marks) {
  if (!marks.choice) return "nothing submitted";
  if (!mark.raw) return marks.result().message;
  Words notes;
  if (marks.counted().student != mark.student) notes.push_back("submitted by " + marks.counted().student);
  if (const auto late = marks.choice->lateness.by; late.count() > 0)
    notes.push_back("late by " + course::format_span(late));
  if (!marks.missing_files.empty()) notes.push_back("lacks " + base::join(marks.missing_files, ", "));
  if (!mark.grade) notes.emplace_back("no written points yet");
  return base::join(notes, "; ");
}

}  // namespace

std::vector<course::CsvRow> grade_table(Connection& db, const StoredCourse& course_file, PackCache& packs,
                                        const course::Judge& judge, bool for_spreadsheet) {
  if (!course_file.unknown.empty())
    throw base::UserError("mend the course file first: " + course_file.unknown.front());
  const auto text = [&](const std::string& cell) { return for_spreadsheet ? course::csv_text(cell) : cell; };
  const std::vector<course::Person>& people = course_file.course.roster.people();
  std::vector<course::CsvRow> table{course::CsvRow{"student", "name", "section"}};
  for (const course::Person& person : people)
    table.push_back({text(person.id), text(person.name), text(person.section)});
  for (const course::Assignment& assignment : assignments_to_grade(db, course_file)) {
    for (const char* part : {"", " raw", " penalty", " submission", " note"})
      table[0].push_back(text(assignment.name + part));
    StoredAttempts source(db, assignment.problem, packs, judge);
    std::map<std::string, course::CsvRow> cells;  // by student; a team is marked once
    for (std::size_t i = 0; i < people.size(); ++i) {
      if (!cells.contains(people[i].id)) {
        const course::TeamMarks marks = course::mark_team(
            assignment, course::team_of(assignment, people[i].id), course_file.course.zone, source);
        for (const course::Mark& mark : marks.members) {
          cells[mark.student] = {course::points_cell(mark.grade), course::points_cell(mark.raw),
                                 course::points_cell(mark.penalty),
                                 marks.choice ? std::to_string(marks.counted().id) : "",
                                 text(note_on(mark, marks))};
        }
      }
      std::ranges::move(cells.at(people[i].id), std::back_inserter(table[i + 1]));
    }
  }
  return table;
}

}  // namespace judge::server
