// Grades: one student's, the class's, and a course site's gradebook with them filled in.
#include <fmt/format.h>

#include <algorithm>

#include "judge/base/digest.hpp"
#include "judge/course/explanation.hpp"
#include "judge/course/sheet.hpp"
#include "judge/server/api/router.hpp"
#include "judge/server/course/grade_table.hpp"
#include "judge/server/store/jobs.hpp"

namespace judge::server {
namespace {

// Why there is no grade, or none yet. The cause of a judge's failure is for staff, who have it in the table.
std::string pending_note(const course::TeamMarks& marks, const course::Mark& mark, Connection& db) {
  if (mark.override_note) return {};
  if (!marks.choice) return "Nothing is submitted yet.";
  if (mark.status == course::Status::awaiting_written)
    return "The grade follows once the hand grading is released.";
  if (mark.status == course::Status::unreadable)
    return "No upload could be judged as a program; the submission's page says why.";
  if (mark.raw) return {};
  if (!find_entry(db, marks.counted().id).value().verdict)
    return "The grade follows once your submission is judged.";
  return "The grade cannot be worked out just now, through no fault of yours. If this lasts, tell your "
         "instructor.";
}

json::object mark_to_json(Connection& db, const course::TeamMarks& marks,
                          const course::Assignment& assignment, const course::TimeZone& zone,
                          const std::string& student) {
  const course::Mark& mark = marks.of(student);
  Words why = course::explain_mark(marks, mark, assignment, zone);
  if (marks.attempts.size() == 1 && mark.raw && !mark.override_note)
    why.insert(why.begin(), "The only attempt counts.");
  course::add_once(why, pending_note(marks, mark, db));
  return {{"status", course::status_code(mark.status)},
          {"grade", or_null(mark.grade)},
          {"raw", or_null(mark.raw)},
          {"penalty", or_null(mark.penalty)},
          {"written", or_null(mark.written)},
          {"submission", mark.raw ? json::value(marks.counted().id) : json::value()},
          {"attempts", marks.attempts.size()},
          {"late_days", or_null(mark.late_days)},
          {"overridden", mark.override_note.has_value()},
          {"missing_files", strings_to_json(marks.choice ? marks.missing_files : assignment.required_files)},
          {"why", strings_to_json(why)}};
}

json::object rules_to_json(StoredTerm& term, const course::Assignment& assignment,
                           const std::string& student) {
  course::Team team = course::team_of(assignment, student);
  const std::optional<course::Time> due = course::deadline_of(assignment, team);
  json::object rules{
      {"name", assignment.name},
      {"problem", assignment.problem},
      {"written_points", assignment.written_points},
      {"due", time_to_json(due)},
      {"extended", due != assignment.due},
      {"late_rule", or_null(course::late_rule(assignment))},
      {"attempt", assignment.best_attempt ? "best" : "last"},
      {"max_attempts", or_null(assignment.max_attempts)},
      {"attempts_left", or_null(course::attempts_left(assignment, team, term.source(assignment)))},
      {"required_files", strings_to_json(assignment.required_files)}};
  std::erase(team, student);
  rules["partners"] = strings_to_json(team);
  return rules;
}

// A student sees an assignment once it has opened. If its problem is withdrawn, they see it only if they have
// work or a grade there.
Response student_grades(const Call& call, Connection& db, const std::string& student) {
  const auto stored = call.course(db);
  const course::Course& course = call.by_staff() ? stored->course : stored->for_students;
  const std::vector<Problem> problems = call.problems(db);
  std::vector<course::Assignment> defaults;
  for (const Problem& problem : stored->text ? std::vector<Problem>() : list_problems(db))
    defaults.push_back(default_assignment(problem.name));
  StoredTerm term(db, course, call.daemon.marking());
  json::array assignments;
  for (const course::Assignment& assignment : stored->text ? course.assignments : defaults) {
    if (!call.by_staff() && !has_opened(assignment)) continue;
    const course::TeamMarks marks = term.mark(assignment, student);
    const bool is_listed = std::ranges::count(problems, assignment.problem, &Problem::name) > 0;
    if (!is_listed && !marks.choice && !assignment.overrides.contains(student)) continue;
    json::object entry = rules_to_json(term, assignment, student);
    for (const auto& field : mark_to_json(db, marks, assignment, course.zone, student)) entry.insert(field);
    entry["out_of"] = or_null(term.out_of(assignment, marks));
    const Id hand_graded = stored->hand_graded_on(assignment.name, student);
    entry["hand_graded"] =
        hand_graded != 0 && !entry["written"].is_null() ? json::value(hand_graded) : json::value();
    if (stored->unmarkable.contains(assignment.name)) {
      for (const char* key : {"grade", "raw", "penalty", "written", "submission"}) entry[key] = nullptr;
      entry["why"] = json::array{"There is no grade until your instructor has mended the course file."};
    }
    assignments.push_back(std::move(entry));
  }
  json::value late_days;
  if (course.late_days > 0)
    late_days = {{"budget", course.late_days}, {"left", or_null(term.late_days_left(student))}};
  return json_response({{"has_course", stored->text.has_value()},
                        {"late_days", late_days},
                        {"assignments", std::move(assignments)}});
}

Response get_own_grades(const Call& call) { return student_grades(call, *call.read(), call.user.name); }

Response get_users_grades(const Call& call) {
  const auto db = call.read();
  return student_grades(call, *db, call.subject_user(*db).name);
}

std::vector<course::CsvRow> grades_of(const Call& call, Connection& db, bool for_spreadsheet) {
  const auto stored = call.course(db);
  StoredTerm term(db, stored->course, call.daemon.marking());
  return grade_table(term, assignments_to_grade(db, *stored), students_of(*stored), for_spreadsheet);
}

Response get_grades(const Call& call) {
  const auto db = call.read();
  const std::vector<course::CsvRow> table = grades_of(call, *db, false);
  json::array rows;
  for (std::size_t i = 1; i < table.size(); ++i) rows.push_back(strings_to_json(table[i]));
  Words names;
  for (const course::Assignment& one : assignments_to_grade(*db, *call.course(*db)))
    names.push_back(one.name);
  return json_response({{"columns", strings_to_json(table.front())},
                        {"rows", std::move(rows)},
                        {"assignments", strings_to_json(names)},
                        {"unjudged", measure_backlog(*db).submissions}});
}

Response get_grades_csv(const Call& call) {
  const auto db = call.read();
  // Without a BOM, Excel takes UTF-8 for the system's code page.
  const course::CsvFile file{.rows = grades_of(call, *db, true), .had_bom = true};
  Response response = download_response(course::csv_bytes(file), "grades.csv");
  response.type = "text/csv; charset=utf-8";
  return response;
}

// The assignment for each column. Unless one assignment is named, those without a column are passed over.
std::map<std::size_t, course::Assignment> gradebook_columns(const Call& call, Connection& db,
                                                            const course::Gradebook& gradebook,
                                                            Words& warnings) {
  const std::string named = call.parameter("assignment");
  if (named.empty() && !call.parameter("column").empty())
    throw base::UserError("Name the assignment that the column is for.");
  std::map<std::size_t, course::Assignment> columns;
  for (course::Assignment& assignment : assignments_to_grade(db, *call.course(db))) {
    if (!named.empty() && assignment.name != named) continue;
    if (!call.parameter("column").empty()) assignment.gradebook_column = call.parameter("column");
    std::size_t column = 0;
    try {
      column = gradebook.column_for(assignment, call.problem(db, assignment.problem).title);
    } catch (const base::UserError& error) {
      warnings.emplace_back(error.what());
      continue;
    }
    if (!columns.emplace(column, assignment).second)
      throw base::UserError(fmt::format("{} and {} would fill the same column; choose one assignment.",
                                        columns.at(column).name, assignment.name));
  }
  if (columns.empty())
    throw base::UserError(warnings.empty() ? "There is no such assignment to fill in." : warnings.front());
  return columns;
}

Response post_gradebook(const Call& call) {
  course::Gradebook gradebook(call.request.read_body(kMaxDocumentBytes), "the gradebook",
                              base::NamedEncoding(call.parameter("encoding")));
  const auto db = call.read();
  const auto stored = call.course(*db);
  StoredTerm term(*db, stored->course, call.daemon.marking());
  Words warnings;
  Words filled;
  const auto students = students_of(*stored);
  for (const auto& [column, assignment] : gradebook_columns(call, *db, gradebook, warnings)) {
    std::ranges::move(fill_gradebook_column(gradebook, column, term, assignment, students),
                      std::back_inserter(warnings));
    if (stored->hand_graded.contains(assignment.name) && !stored->released.contains(assignment.name))
      warnings.push_back(assignment.name + ": these grades include hand grades that are not released here.");
    filled.push_back(assignment.name);
  }
  return json_response({{"file", base::base64_url(gradebook.bytes())},
                        {"filled", strings_to_json(filled)},
                        {"warnings", strings_to_json(warnings)}});
}

}  // namespace

Routes grade_routes() {
  return {{"GET", "/api/v1/me/grades", Access::people, get_own_grades},
          {"GET", "/api/v1/users/{name}/grades", Access::staff, get_users_grades},
          {"GET", "/api/v1/grades", Access::staff, get_grades},
          {"GET", "/api/v1/grades.csv", Access::staff, get_grades_csv},
          {"POST", "/api/v1/gradebook", Access::staff, post_gradebook}};
}

}  // namespace judge::server
