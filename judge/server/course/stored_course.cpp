#include "judge/server/course/stored_course.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "judge/base/digest.hpp"
#include "judge/base/encoding.hpp"
#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/json.hpp"
#include "judge/base/words.hpp"
#include "judge/server/store/course_records.hpp"
#include "judge/server/store/database.hpp"
#include "judge/server/store/users.hpp"

namespace judge::server {
namespace {

std::string problem_name_in(const std::string& name_or_path) {
  const fs::path last = base::split(name_or_path, '/').back();
  return last.extension() == ".zip" ? last.stem() : last;
}

// A change of the roster can make two names one student's. That must not keep the course from opening.
Words resolve_or_complain(course::Assignment& assignment, const course::Roster& roster,
                          const course::Roster* teams_from) {
  try {
    return course::resolve_students(assignment, roster, teams_from);
  } catch (const base::UserError& error) {
    return {error.what() + std::string(".")};
  }
}

// By assignment: the class with the teams that it had before a roster changed them.
std::map<std::string, course::Roster> kept_teams(Connection& db, const course::Roster& roster) {
  std::map<std::string, course::Roster> kept;
  for (const Adjustment& adjustment : list_adjustments(db)) {
    if (adjustment.kind != kTeams) continue;
    std::vector<course::Person> people;
    for (const auto& entry : adjustment.value.as_object()) {
      if (roster.find_by_key(entry.key()) != nullptr)
        people.push_back({.id = entry.key(), .team = std::string(entry.value().as_string())});
    }
    kept.emplace(adjustment.assignment, std::move(people));
  }
  return kept;
}

void apply_adjustment(StoredCourse& stored, course::Assignment& assignment, const Adjustment& adjustment) {
  const auto& [name, kind, student, value] = adjustment;
  if (kind == kRelease) {
    stored.released.insert(name);
  } else if (kind == kExtension) {
    assignment.extensions.erase(student);
    if (value.is_null() || !assignment.due) return;
    const json::value entry{{"until", value}};
    try {
      assignment.extensions[student] =
          course::extension_in({entry, "a stored extension"}, "until", *assignment.due, stored.course.zone);
    } catch (const base::UserError&) {
      return;  // the deadline has moved past it
    }
  } else if (kind == kOverride) {
    assignment.overrides.erase(student);
    if (!value.is_null()) assignment.overrides[student] = course::override_in({value, "a stored override"});
  }
}

// A team's hand grade is the one saved last, on whichever of its submissions.
void apply_hand_grades(Connection& db, StoredCourse& stored, course::Assignment& assignment,
                       course::Assignment& for_students) {
  if (assignment.written_points <= 0) return;
  std::map<std::string, const course::Team*> teams;
  for (const course::Team& team : assignment.partners) {
    for (const std::string& member : team) teams[member] = &team;
  }
  std::map<std::string, HandTotal> latest;
  for (const HandTotal& grade : list_hand_totals(db, assignment.name, assignment.problem)) {
    for (const std::string& member :
         teams.contains(grade.student) ? *teams[grade.student] : Words{grade.student})
      latest[member] = grade;
  }
  for (const auto& [student, grade] : latest) {
    assignment.written.erase(student);
    for_students.written.erase(student);
    if (grade.total > assignment.written_points + 1e-6) {
      course::add_once(
          stored.warnings,
          assignment.name +
              ": some hand grades are above its written points, and do not count; grade them again.");
      continue;
    }
    assignment.written[student] = grade.total;
    stored.hand_graded[assignment.name][student] = grade.submission;
    if (stored.released.contains(assignment.name)) for_students.written[student] = grade.total;
  }
}

}  // namespace

bool has_opened(const course::Assignment& assignment) {
  return !assignment.opens ||
         assignment.opens->time_since_epoch() <= std::chrono::milliseconds(base::now_millis());
}

bool StoredCourse::shows_problem(const std::string& problem) const {
  bool is_assigned = false;
  for (const course::Assignment& assignment : course.assignments) {
    if (assignment.problem != problem) continue;
    if (has_opened(assignment)) return true;
    is_assigned = true;
  }
  return !is_assigned;
}

Id StoredCourse::hand_graded_on(const std::string& assignment, const std::string& student) const {
  const auto graded = hand_graded.find(assignment);
  return graded != hand_graded.end() && graded->second.contains(student) ? graded->second.at(student) : 0;
}

std::set<std::string> StoredCourse::partners_on(const std::string& problem,
                                                const std::string& student) const {
  std::set<std::string> partners;
  for (const course::Assignment& assignment : course.assignments) {
    if (assignment.problem != problem || !has_opened(assignment) || unmarkable.contains(assignment.name))
      continue;
    std::ranges::remove_copy(course::team_of(assignment, student), std::inserter(partners, partners.end()),
                             student);
  }
  return partners;
}

Files stored_course_files(Connection& db) {
  const json::value stored = base::parse_json(find_setting(db, "course").value_or("{}"), "the stored course");
  Files files;
  for (const auto& file : stored.as_object()) files.emplace(file.key(), file.value().as_string());
  return files;
}

course::Roster roster_of_students(Connection& db) {
  std::vector<course::Person> people;
  for (const User& user : list_users(db)) {
    if (user.role != Role::student) continue;
    course::Person person{
        .id = user.name, .name = user.full_name, .section = user.section, .team = user.team};
    for (const std::string_view alias : base::split(user.aliases, '\n')) person.keys.emplace_back(alias);
    people.push_back(std::move(person));
  }
  return course::Roster(std::move(people));
}

StoredCourse read_course_files(Connection& db, const Files& files) {
  if (!files.contains(kCourseFile)) return {.course = {.roster = roster_of_students(db)}};
  const auto read_beside = [&](const std::string& name) {
    if (files.contains(name)) return files.at(name);
    throw base::UserError(fmt::format(
        "{} names the file {}, which did not come with it; send both with `judge admin course FILE`",
        kCourseFile, base::quote(name)));
  };
  json::value settings = base::parse_json(files.at(kCourseFile), kCourseFile);
  if (settings.is_object()) settings.get_object().erase("roster");
  StoredCourse course_file{base::clean_text(files.at(kCourseFile)), base::digest_files(files),
                           course::parse_course(base::to_json_text(settings), kCourseFile, read_beside)};
  course_file.warnings = course_file.course.warnings;
  course::add_once(course_file.warnings, base::repeated_key(files.at(kCourseFile), kCourseFile).value_or(""));
  course_file.course.roster = roster_of_students(db);
  const auto kept = kept_teams(db, course_file.course.roster);
  for (course::Assignment& assignment : course_file.course.assignments) {
    const course::Roster* teams_from = kept.contains(assignment.name) ? &kept.at(assignment.name) : nullptr;
    assignment.problem = problem_name_in(assignment.problem);
    for (std::string& sentence : resolve_or_complain(assignment, course_file.course.roster, teams_from)) {
      course_file.unmarkable.insert(assignment.name);
      course_file.unknown.push_back(std::move(sentence));
    }
    for (const std::string& warning : assignment.roster_teams.warnings)
      course::add_once(course_file.warnings, warning);
    for (const std::string& line : course::team_lines(assignment.roster_teams.teams))
      course::add_once(course_file.teams, line);
  }
  return course_file;
}

StoredCourse read_stored_course(Connection& db, const Files& files) {
  StoredCourse stored = read_course_files(db, files);
  for (const User& user : list_users(db)) {
    if (user.removed) stored.removed.insert(user.name);
  }
  std::vector<course::Assignment>& assignments = stored.course.assignments;
  for (const Adjustment& adjustment : list_adjustments(db)) {
    const auto found = std::ranges::find(assignments, adjustment.assignment, &course::Assignment::name);
    if (found != assignments.end()) apply_adjustment(stored, *found, adjustment);
  }
  stored.for_students = {
      .zone = stored.course.zone, .late_days = stored.course.late_days, .assignments = assignments};
  for (std::size_t i = 0; i < assignments.size(); ++i)
    apply_hand_grades(db, stored, assignments[i], stored.for_students.assignments[i]);
  for (const std::string& name : assignments_with_records(db)) {
    if (std::ranges::count(assignments, name, &course::Assignment::name) > 0) continue;
    stored.warnings.push_back(
        fmt::format("There is no assignment {} now. Its extensions, overrides and hand grades are kept, and "
                    "hold again for an assignment of that name.",
                    base::quote(name)));
  }
  return stored;
}

std::shared_ptr<const StoredCourse> CourseCache::current(Connection& db) {
  const std::string stamp = course_stamp(db);
  const std::lock_guard lock(mutex_);
  if (stamp != stamp_) {
    cached_ = std::make_shared<const StoredCourse>(read_stored_course(db, stored_course_files(db)));
    stamp_ = stamp;
  }
  return cached_;
}

}  // namespace judge::server
