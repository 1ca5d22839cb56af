#include "judge/server/course/grade_table.hpp"

#include <algorithm>

#include "judge/base/words.hpp"
#include "judge/course/policy.hpp"
#include "judge/server/store/database.hpp"
#include "judge/server/store/problems.hpp"
#include "judge/server/store/submissions.hpp"
#include "judge/server/work/worker_pool.hpp"

namespace judge::server {
namespace {

struct Mark {
  std::optional<double> grade;
  std::optional<double> raw;
  std::optional<double> penalty;
  Id submission = 0;
  std::string note;
};

std::vector<Assignment> assignments_to_grade(Connection& db, const Syllabus& syllabus) {
  if (syllabus.text) return syllabus.course.assignments;
  std::vector<Assignment> assignments;
  for (const Problem& problem : list_problems(db)) {
    if (list_entries(db, {.problem = problem.name, .limit = 1}).empty()) continue;
    assignments.push_back({.name = problem.name, .problem = problem.name, .best_attempt = true});
  }
  return assignments;
}

std::vector<Entry> entries_of_team(Connection& db, const Team& team, const std::string& problem) {
  std::vector<Entry> entries;
  for (const std::string& member : team) {
    for (Entry& entry : list_entries(db, {.user = member, .problem = problem}))
      entries.push_back(std::move(entry));
  }
  std::ranges::sort(entries, {}, &Entry::id);
  return entries;
}

Score score_of_entry(Connection& db, const Entry& entry, const Assignment& assignment) {
  if (!entry.verdict) return {};
  const bool needs_groups = !assignment.groups.empty();
  Score score = score_of(
      needs_groups ? load_result(db, entry.id)
                   : Result{.verdict = *entry.verdict, .score = entry.score, .max_score = entry.max_score},
      assignment);
  score.is_program = entry.verdict != Verdict::CE || !entry.language.empty();
  return score;
}

// A student who forgot the affidavit often sends it alone afterwards, so any attempt may hold it.
std::vector<std::string> files_lacking(Connection& db, const std::vector<Entry>& entries,
                                       Assignment assignment) {
  for (auto entry = entries.rbegin(); entry != entries.rend() && !assignment.required_files.empty();
       ++entry) {
    std::vector<std::string> names;
    for (const auto& [name, bytes] :
         open_upload(entry->filename, find_blob(db, entry->source).value()).files) {
      names.push_back(name);
    }
    assignment.required_files = missing_files(assignment, names);
  }
  return assignment.required_files;
}

std::string why_blank(Connection& db, const Entry& entry, const Assignment& assignment) {
  if (!entry.verdict) return "not judged yet";
  const auto group = absent_group(load_result(db, entry.id), assignment);
  return group ? "its result has no group " + *group + "; mend the course file, or rejudge"
               : "the judge failed; rejudge";
}

Mark mark_student(Connection& db, const std::string& student, const Assignment& assignment,
                  const TimeZone& zone) {
  const Team team = team_of(assignment, student);
  const std::vector<Entry> entries = entries_of_team(db, team, assignment.problem);
  if (entries.empty()) return {.note = "nothing submitted"};
  std::vector<Attempt> attempts;
  attempts.reserve(entries.size());
  for (const Entry& entry : entries)
    attempts.push_back({Time(std::chrono::seconds(entry.submitted_at / 1000))});
  const auto score = [&](std::size_t i) { return score_of_entry(db, entries[i], assignment); };
  const Choice choice = choose_attempt(attempts, score, assignment, team, zone);
  const Entry& entry = entries[choice.attempt];
  if (!choice.score.raw) return {.submission = entry.id, .note = why_blank(db, entry, assignment)};
  const std::vector<std::string> lacking = files_lacking(db, entries, assignment);
  const std::optional<double> grade = final_grade(choice, assignment, student, lacking.empty());
  std::vector<std::string> notes;
  if (entry.user != student) notes.push_back("submitted by " + entry.user);
  if (choice.lateness.by.count() > 0) notes.push_back("late by " + format_span(choice.lateness.by));
  if (!lacking.empty()) notes.push_back("lacks " + join(lacking, ", "));
  if (!grade) notes.emplace_back("no written points yet");
  const double penalty = final_penalty(choice, assignment, student, lacking.empty());
  return {grade, choice.score.raw, penalty, entry.id, join(notes, "; ")};
}

}  // namespace

std::vector<CsvRow> grade_table(Connection& db, const Syllabus& syllabus, bool for_spreadsheet) {
  if (!syllabus.unknown.empty()) throw UserError("mend the course file first: " + syllabus.unknown.front());
  const auto text = [&](const std::string& cell) { return for_spreadsheet ? csv_text(cell) : cell; };
  const auto number = [](std::optional<double> value) { return value ? format_number(*value) : ""; };
  const std::vector<Assignment> assignments = assignments_to_grade(db, syllabus);
  std::vector<CsvRow> table{CsvRow{"student", "name", "section"}};
  for (const Assignment& assignment : assignments) {
    for (const char* part : {"", " raw", " penalty", " submission", " note"}) {
      table[0].push_back(text(assignment.name + part));
    }
  }
  for (const Person& person : syllabus.course.roster.people()) {
    CsvRow row{text(person.id), text(person.name), text(person.section)};
    for (const Assignment& assignment : assignments) {
      const Mark mark = mark_student(db, person.id, assignment, syllabus.course.zone);
      row.insert(row.end(), {number(mark.grade), number(mark.raw), number(mark.penalty),
                             mark.submission != 0 ? std::to_string(mark.submission) : "", text(mark.note)});
    }
    table.push_back(std::move(row));
  }
  return table;
}

}  // namespace judge::server
