#include "judge/server/course/stored_course.hpp"

#include <fmt/format.h>

#include "judge/base/digest.hpp"
#include "judge/base/encoding.hpp"
#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/json.hpp"
#include "judge/base/words.hpp"
#include "judge/server/store/database.hpp"

namespace judge::server {
namespace {

Roster roster_of_students(Connection& db) {
  std::vector<Person> people;
  for (const User& user : list_users(db)) {
    if (user.role != Role::student) continue;
    Person person{.id = user.name, .name = user.full_name, .section = user.section, .team = user.team};
    for (const std::string_view alias : split(user.aliases, '\n')) person.keys.emplace_back(alias);
    people.push_back(std::move(person));
  }
  return Roster(std::move(people));
}

std::string problem_name_in(const std::string& name_or_path) {
  const fs::path last = split(name_or_path, '/').back();
  return last.extension() == ".zip" ? last.stem() : last;
}

Files stored_course_files(Connection& db) {
  const json::value stored = parse_json(find_setting(db, "course").value_or("{}"), "the stored course");
  Files files;
  for (const auto& file : stored.as_object()) files.emplace(file.key(), file.value().as_string());
  return files;
}

void mark_course_changed(Connection& db) { put_setting(db, "course_stamp", random_hex(8)); }

}  // namespace

Syllabus read_syllabus(Connection& db, const Files& files) {
  if (!files.contains(kCourseFile)) return {.course = {.roster = roster_of_students(db)}};
  const auto read_beside = [&](const std::string& name) {
    if (files.contains(name)) return files.at(name);
    throw UserError(fmt::format(
        "{} names the file {}, which did not come with it; send both with `judge admin course FILE`",
        kCourseFile, quote(name)));
  };
  json::value settings = parse_json(files.at(kCourseFile), kCourseFile);
  if (settings.is_object()) settings.get_object().erase("roster");
  Syllabus syllabus{clean_text(files.at(kCourseFile)),
                    parse_course(to_json_text(settings), kCourseFile, read_beside)};
  syllabus.course.roster = roster_of_students(db);
  for (Assignment& assignment : syllabus.course.assignments) {
    assignment.problem = problem_name_in(assignment.problem);
    for (std::string& sentence : resolve_students(assignment, syllabus.course.roster)) {
      syllabus.unknown.push_back(std::move(sentence));
    }
  }
  return syllabus;
}

void save_syllabus(Connection& db, const Files& files) {
  json::object texts;
  for (const auto& [name, bytes] : files) texts[name] = decode(bytes).text;
  put_setting(db, "course", to_json_text(texts));
  mark_course_changed(db);
}

Enrolment enrol(Connection& db, const Roster& roster) {
  Enrolment enrolment;
  for (const Person& person : roster.people()) {
    std::vector<std::string> aliases = person.keys;
    if (!person.email.empty()) aliases.push_back(person.email);
    const User user{person.id, Role::student, person.name, person.section, person.team, join(aliases, "\n")};
    if (add_user(db, user)) {
      enrolment.added.emplace_back(person, issue_token(db, user.name));
    } else {
      describe_user(db, user);
      ++enrolment.existing;
    }
  }
  mark_course_changed(db);
  return enrolment;
}

std::shared_ptr<const Syllabus> SyllabusCache::current(Connection& db) {
  const std::string stamp =
      fmt::format("{} {}", find_setting(db, "course_stamp").value_or(""), count_users(db));
  const std::lock_guard lock(mutex_);
  if (stamp != stamp_) {
    syllabus_ = std::make_shared<const Syllabus>(read_syllabus(db, stored_course_files(db)));
    stamp_ = stamp;
  }
  return syllabus_;
}

}  // namespace judge::server
