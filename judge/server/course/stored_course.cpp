#include "judge/server/course/stored_course.hpp"

#include <fmt/format.h>

#include "judge/base/digest.hpp"
#include "judge/base/encoding.hpp"
#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/json.hpp"
#include "judge/base/words.hpp"
#include "judge/server/store/database.hpp"
#include "judge/server/store/users.hpp"

namespace judge::server {
namespace {

std::string problem_name_in(const std::string& name_or_path) {
  const fs::path last = base::split(name_or_path, '/').back();
  return last.extension() == ".zip" ? last.stem() : last;
}

Files stored_course_files(Connection& db) {
  const json::value stored = base::parse_json(find_setting(db, "course").value_or("{}"), "the stored course");
  Files files;
  for (const auto& file : stored.as_object()) files.emplace(file.key(), file.value().as_string());
  return files;
}

void mark_course_changed(Connection& db) { put_setting(db, "course_stamp", base::random_hex(8)); }

}  // namespace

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

StoredCourse read_stored_course(Connection& db, const Files& files) {
  if (!files.contains(kCourseFile)) return {.course = {.roster = roster_of_students(db)}};
  const auto read_beside = [&](const std::string& name) {
    if (files.contains(name)) return files.at(name);
    throw base::UserError(fmt::format(
        "{} names the file {}, which did not come with it; send both with `judge admin course FILE`",
        kCourseFile, base::quote(name)));
  };
  json::value settings = base::parse_json(files.at(kCourseFile), kCourseFile);
  if (settings.is_object()) settings.get_object().erase("roster");
  StoredCourse course_file{base::clean_text(files.at(kCourseFile)),
                           course::parse_course(base::to_json_text(settings), kCourseFile, read_beside)};
  course_file.warnings = course_file.course.warnings;
  course::add_once(course_file.warnings, base::repeated_key(files.at(kCourseFile), kCourseFile).value_or(""));
  course_file.course.roster = roster_of_students(db);
  for (course::Assignment& assignment : course_file.course.assignments) {
    assignment.problem = problem_name_in(assignment.problem);
    for (std::string& sentence : course::resolve_students(assignment, course_file.course.roster)) {
      course_file.unknown.push_back(std::move(sentence));
    }
    for (const std::string& warning : assignment.roster_teams.warnings)
      course::add_once(course_file.warnings, warning);
    for (const std::string& line : course::team_lines(assignment.roster_teams.teams))
      course::add_once(course_file.teams, line);
  }
  return course_file;
}

void save_course(Connection& db, const Files& files) {
  json::object texts;
  for (const auto& [name, bytes] : files) texts[name] = base::decode(bytes).text;
  put_setting(db, "course", base::to_json_text(texts));
  mark_course_changed(db);
}

Enrolment enrol(Connection& db, const course::Roster& roster) {
  Enrolment enrolment;
  for (const course::Person& person : roster.people()) {
    std::vector<std::string> aliases = person.keys;
    if (!person.email.empty()) aliases.push_back(person.email);
    const User user{person.id,      Role::student, person.name,
                    person.section, person.team,   base::join(aliases, "\n")};
    if (add_user(db, user)) {
      enrolment.added.emplace_back(person, issue_token(db, user.name));
    } else {
      update_user_details(db, user);
      ++enrolment.existing;
    }
  }
  mark_course_changed(db);
  return enrolment;
}

std::shared_ptr<const StoredCourse> CourseCache::current(Connection& db) {
  const std::string stamp =
      fmt::format("{} {}", find_setting(db, "course_stamp").value_or(""), count_users(db));
  const std::lock_guard lock(mutex_);
  if (stamp != stamp_) {
    cached_ = std::make_shared<const StoredCourse>(read_stored_course(db, stored_course_files(db)));
    stamp_ = stamp;
  }
  return cached_;
}

}  // namespace judge::server
