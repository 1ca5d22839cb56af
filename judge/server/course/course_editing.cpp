#include "judge/server/course/course_editing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "judge/base/encoding.hpp"
#include "judge/base/unicode.hpp"
#include "judge/course/csv.hpp"
#include "judge/server/course/scoreboard.hpp"
#include "judge/server/store/course_records.hpp"
#include "judge/server/store/database.hpp"

namespace judge::server {
namespace {

constexpr std::size_t kLongestShownValue = 300;

// The file's settings, with each assignment under its name.
json::object settings_by_name(const StoredCourse& stored) {
  if (!stored.text) return {};
  json::object settings = base::parse_json(*stored.text, kCourseFile).as_object();
  const json::array assignments = settings.at("assignments").as_array();
  settings.erase("assignments");
  for (std::size_t i = 0; i < assignments.size(); ++i)
    settings["Assignment " + stored.course.assignments.at(i).name] = assignments[i];
  return settings;
}

std::string shown_setting(const json::value* value) {
  if (value == nullptr) return "not set";
  const std::string text = base::to_json_text(*value);
  return text.size() > kLongestShownValue ? base::valid_utf8(text.substr(0, kLongestShownValue)) + "..."
                                          : text;
}

void describe_differences(const json::object& before, const json::object& after, const std::string& path,
                          Words& sentences) {
  std::set<std::string> keys;
  for (const json::object* side : {&before, &after}) {
    for (const auto& entry : *side) keys.emplace(entry.key());
  }
  for (const std::string& key : keys) {
    const json::value* was = before.if_contains(key);
    const json::value* now = after.if_contains(key);
    if (was != nullptr && now != nullptr && was->is_object() && now->is_object()) {
      describe_differences(was->get_object(), now->get_object(), path + key + ", ", sentences);
    } else if (was == nullptr || now == nullptr || *was != *now) {
      sentences.push_back(
          fmt::format("{}{}: was {}, is {}.", path, key, shown_setting(was), shown_setting(now)));
    }
  }
}

const course::Assignment* assignment_named(const StoredCourse& stored, const std::string& name) {
  const auto found = std::ranges::find(stored.course.assignments, name, &course::Assignment::name);
  return found != stored.course.assignments.end() ? &*found : nullptr;
}

// A file does not say which assignment became which. So each is matched with the only one left that has its
// name and problem; else its problem, groups and deadline; else its name.
Renames guess_renames(const StoredCourse& before, const StoredCourse& after) {
  using Alike = bool (*)(const course::Assignment&, const course::Assignment&);
  const std::array<Alike, 3> tests{
      [](const auto& a, const auto& b) { return a.name == b.name && a.problem == b.problem; },
      [](const auto& a, const auto& b) {
        return a.problem == b.problem && a.groups == b.groups && a.due == b.due;
      },
      [](const auto& a, const auto& b) { return a.name == b.name; }};
  Renames renames;
  std::set<std::string> taken;
  for (const Alike alike : tests) {
    for (const course::Assignment& old : before.course.assignments) {
      const auto is_heir = [&](const course::Assignment& one) {
        return !taken.contains(one.name) && alike(old, one);
      };
      const auto is_rival = [&](const course::Assignment& one) {
        return !renames.contains(one.name) && alike(old, one);
      };
      if (renames.contains(old.name) || std::ranges::count_if(after.course.assignments, is_heir) != 1 ||
          std::ranges::count_if(before.course.assignments, is_rival) != 1)
        continue;
      taken.insert(renames[old.name] = std::ranges::find_if(after.course.assignments, is_heir)->name);
    }
  }
  return renames;
}

// An extension in days moves with the deadline, and is then still the same entry.
bool has_same_entry(const course::Assignment& a, const course::Assignment& b, const Adjustment& adjustment) {
  const std::string& student = adjustment.student;
  if (adjustment.kind == kExtension) {
    if (!a.extensions.contains(student) || !b.extensions.contains(student))
      return a.extensions.contains(student) == b.extensions.contains(student);
    const auto shift = b.extensions.at(student) - a.extensions.at(student);
    return shift.count() == 0 || shift == b.due.value() - a.due.value();
  }
  if (!a.overrides.contains(student) || !b.overrides.contains(student))
    return a.overrides.contains(student) == b.overrides.contains(student);
  return a.overrides.at(student) == b.overrides.at(student);
}

// The records of an assignment that has gone must not pass to another that has taken its name.
void carry_records_over(Connection& db, const StoredCourse& before, const StoredCourse& after,
                        const Renames& renames, const std::string& user) {
  const std::vector<Adjustment> adjustments = list_adjustments(db);
  Renames moves;
  for (const course::Assignment& old : before.course.assignments) {
    const course::Assignment* next =
        renames.contains(old.name) ? assignment_named(after, renames.at(old.name)) : nullptr;
    if (next == nullptr && assignment_named(after, old.name) != nullptr)
      moves[old.name] = old.name + " (removed)";
    if (next == nullptr) continue;
    for (const Adjustment& adjustment : adjustments) {
      if (adjustment.assignment == old.name && !has_same_entry(old, *next, adjustment))
        drop_adjustment(db, adjustment);
    }
    if (next->name == old.name) continue;
    moves[old.name] = next->name;
    record_change(
        db, {user, "",
             fmt::format("{} is {} under a new name, and keeps its extensions, overrides and hand grades.",
                         next->name, old.name)});
  }
  // In two steps, as two assignments may swap their names.
  for (const auto& [from, to] : moves) rename_assignment(db, from, "\n" + from);
  for (const auto& [from, to] : moves) rename_assignment(db, "\n" + from, to);
}

// Each of a student's other keys goes under one of the headings that a roster has for such keys.
std::string roster_csv(const course::Roster& roster) {
  course::CsvFile file{.rows = {{"ID", "Name", "Section", "Email", "Username", "Login", "Login ID", "NetID",
                                 "User ID", "Student ID", "ID number", "Student number"}}};
  for (const course::Person& person : roster.people()) {
    course::CsvRow row{person.id, person.name, person.section, ""};
    for (const std::string& key : person.keys) {
      if (key != person.id)
        (row[3].empty() && key.find('@') != std::string::npos ? row[3] : row.emplace_back()) = key;
    }
    row.resize(file.rows[0].size());
    std::ranges::transform(row, row.begin(), course::csv_text);
    file.rows.push_back(std::move(row));
  }
  return course::csv_bytes(file);
}

void export_students(json::object& entry, const course::Assignment& assignment, const course::Course& course,
                     StoredTerm& term) {
  json::object extensions;
  for (const auto& [student, until] : assignment.extensions) extensions[student] = course.zone.format(until);
  entry["extensions"] = std::move(extensions);
  json::object overrides;
  for (const auto& [student, given] : assignment.overrides)
    overrides[student] = {{"grade", given.grade}, {"note", given.note}};
  entry["overrides"] = std::move(overrides);
  json::array& teams = entry["partners"].emplace_array();
  for (const course::Team& team : assignment.partners) teams.push_back(json::array(team.begin(), team.end()));
  entry["roster_teams"] = false;
  if (json::value* written = entry.if_contains("written"); written != nullptr && written->is_object()) {
    written->get_object().erase("column");
    written->get_object()["scores"] = json::object(assignment.written.begin(), assignment.written.end());
  }
  entry.erase("late_days_used");
  if (assignment.late_days == 0) return;
  json::object used;
  for (const course::Person& person : course.roster.people()) {
    const std::optional<int> days = term.late_days_spent(assignment, person.id);
    if (!days) return;  // `judge grade` then warns that they are not stated
    if (*days > 0) used[person.id] = *days;
  }
  entry["late_days_used"] = std::move(used);
}

}  // namespace

void save_course(Connection& db, const Files& files, const std::string& user,
                 const std::optional<Renames>& renames) {
  Files texts;
  json::object stored;
  for (const auto& [name, bytes] : files) stored[name] = texts[name] = base::decode(bytes).text;
  const Files old_files = stored_course_files(db);
  const StoredCourse before = read_course_files(db, old_files);
  const StoredCourse after = read_course_files(db, texts);
  put_setting(db, "course", base::to_json_text(stored));
  carry_records_over(db, before, after, renames ? *renames : guess_renames(before, after), user);
  if (after.text && !before.text) {
    course::Contest contest = load_contest(db);
    contest.anonymous = true;
    save_contest(db, contest);
  }
  Words sentences;
  describe_differences(settings_by_name(before), settings_by_name(after), "", sentences);
  for (const auto& [name, text] : texts) {
    if (name != kCourseFile && (!old_files.contains(name) || old_files.at(name) != text))
      sentences.push_back(fmt::format("The table {} is new or changed.", name));
  }
  if (sentences.empty()) sentences.emplace_back("The course file was saved with no setting changed.");
  for (const std::string& sentence : sentences) record_change(db, {user, "", sentence});
}

Files export_course(const StoredCourse& stored, StoredTerm& term) {
  json::object settings = base::parse_json(stored.text.value(), kCourseFile).as_object();
  settings["roster"] = "roster.csv";
  settings.erase("partners");
  json::array& entries = settings.at("assignments").as_array();
  for (std::size_t i = 0; i < entries.size(); ++i)
    export_students(entries[i].as_object(), stored.course.assignments.at(i), stored.course, term);
  return {{kCourseFile, base::to_json_text(settings) + "\n"},
          {"roster.csv", roster_csv(stored.course.roster)}};
}

}  // namespace judge::server
