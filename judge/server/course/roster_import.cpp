#include "judge/server/course/roster_import.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/course/teams.hpp"
#include "judge/server/course/stored_course.hpp"
#include "judge/server/store/course_records.hpp"
#include "judge/server/store/submissions.hpp"

namespace judge::server {
namespace {

bool is_address(std::string_view key) { return key.find('@') != std::string_view::npos; }

// The student whom a row with another id surely means, as when it comes from another site's export. An equal
// name is not enough, unless the row has nothing else: two people may share one.
const course::Person* known_otherwise(const course::Roster& present, const course::Person& row) {
  Words keys = row.keys;
  keys.insert(keys.end(), {row.id, row.email});
  for (const std::string& key : keys) {
    const course::Person* found = present.find_by_key(key);
    if (found == nullptr || key.starts_with(course::participant_key(""))) continue;
    const bool is_named_alike = course::is_number(key) ? course::same_name(found->name, row.name)
                                                       : course::share_a_name(found->name, row.name);
    if (is_address(key) || is_named_alike) return found;
  }
  const course::Person* by_login = present.find_by_key(row.email.substr(0, row.email.find('@')));
  if (by_login != nullptr && !row.name.empty() && course::same_name(by_login->name, row.name))
    return by_login;
  const bool is_from_worksheet = !row.keys.empty() && row.keys.back() == course::participant_key(row.id);
  return row.id == row.name || is_from_worksheet ? present.find_by_name(row.name) : nullptr;
}

// A new address replaces the old ones, which would otherwise still sign in. So does a number from Moodle's
// worksheet, which holds for one assignment only.
std::string merged_aliases(const User& user, const course::Person& row) {
  Words fresh = row.keys;
  fresh.push_back(row.email);
  if (row.id != user.name && row.id != row.name && row.keys.empty()) fresh.push_back(row.id);
  const auto is_participant = [](std::string_view key) {
    return key.starts_with(course::participant_key(""));
  };
  Words aliases;
  for (const std::string_view old : base::split(user.aliases, '\n')) {
    const bool is_replaced = (is_address(old) && !row.email.empty()) ||
                             (is_participant(old) && std::ranges::any_of(fresh, is_participant));
    if (!is_replaced || std::ranges::count(fresh, old) > 0) aliases.emplace_back(old);
  }
  for (const std::string& key : fresh) course::add_once(aliases, key);
  return base::join(aliases, "\n");
}

User updated(User user, const course::Person& row, const course::RosterFile& file,
             std::vector<DetailChange>& changes) {
  const auto set = [&](const char* field, std::string& value, const std::string& next) {
    if (value != next)
      changes.push_back(
          {user.name, field, base::replace_all(value, "\n", ", "), base::replace_all(next, "\n", ", ")});
    value = next;
  };
  if (!row.name.empty()) set("name", user.full_name, row.name);
  if (file.has_sections) set("section", user.section, row.section);
  if (file.has_teams) set("team", user.team, row.team);
  set("also known as", user.aliases, merged_aliases(user, row));
  return user;
}

void describe_class(RosterPlan& plan, const std::map<std::string, User>& users) {
  std::vector<course::Person> people;
  for (const auto& [name, user] : users) {
    if (user.role == Role::student) people.push_back({.id = name, .team = user.team});
  }
  const course::RosterTeams teams = course::teams_in(course::Roster(std::move(people)));
  plan.teams = course::team_lines(teams.teams);
  plan.warnings.insert(plan.warnings.end(), teams.warnings.begin(), teams.warnings.end());
  if (plan.existing.empty() && !plan.absent.empty())
    plan.warnings.emplace_back(
        "None of the students who are here already is in this file. See that it is the right one.");
}

void plan_kept_teams(RosterPlan& plan, Connection& db, const course::Roster& present,
                     const course::Course& course, bool regroup) {
  std::vector<Adjustment> kept = list_adjustments(db);
  std::erase_if(kept, [](const Adjustment& one) { return one.kind != kTeams; });
  if (regroup) plan.freed_teams = kept;
  const auto joins_a_team = [](const auto& added) { return !added.first.team.empty(); };
  if (std::ranges::count(plan.changes, "team", &DetailChange::field) == 0 &&
      std::ranges::none_of(plan.added, joins_a_team))
    return;
  json::object teams;
  for (const course::Person& person : present.people()) {
    if (!person.team.empty()) teams[person.id] = person.team;
  }
  Words staying;
  Words changing;
  for (const course::Assignment& assignment : course.assignments) {
    if (!assignment.takes_roster_teams ||
        list_entries(db, {.problem = assignment.problem, .limit = 1}).empty())
      continue;
    const bool is_kept = std::ranges::count(kept, assignment.name, &Adjustment::assignment) > 0;
    const bool is_past =
        assignment.due && assignment.due->time_since_epoch() < std::chrono::milliseconds(base::now_millis());
    (!regroup && (is_kept || is_past) ? staying : changing).push_back(assignment.name);
    if (!regroup && is_past && !is_kept) plan.kept_teams.push_back({assignment.name, kTeams, "", teams});
  }
  if (!staying.empty())
    plan.warnings.push_back("These are past their deadline, and keep the teams that they have: " +
                            base::join(staying, ", ") + ".");
  if (!changing.empty())
    plan.warnings.push_back("These have submissions, which the new teams will share, so grades may change: " +
                            base::join(changing, ", ") + ".");
}

}  // namespace

RosterPlan plan_import(Connection& db, const course::RosterFile& file, const course::Course& course,
                       bool regroup) {
  std::map<std::string, User> users;
  for (const User& user : list_users(db)) users.emplace(user.name, user);
  const course::Roster present = roster_of_students(db);
  std::set<std::string> listed;
  for (const course::Person& row : file.roster.people()) listed.insert(row.id);
  RosterPlan plan;
  for (const course::Person& row : file.roster.people()) {
    course::add_once(plan.warnings, row.encoding_advice);
    const course::Person* other = users.contains(row.id) ? nullptr : known_otherwise(present, row);
    const std::string name = other != nullptr && listed.insert(other->id).second ? other->id : row.id;
    require_user_name(name);
    const auto [place, is_new] = users.try_emplace(name, User{name});
    User& user = place->second;
    if (user.role != Role::student) {
      plan.warnings.push_back(fmt::format("{} has the role {}, and is left as they are.", base::quote(name),
                                          role_name(user.role)));
      continue;
    }
    std::vector<DetailChange> unreported;
    user = updated(user, row, file, is_new ? unreported : plan.changes);
    if (!is_new && !user.removed) {
      plan.existing.push_back(user);
      continue;
    }
    plan.added.emplace_back(user, row.email);
    if (const course::Person* twin = is_new ? present.find_by_name(row.name) : nullptr;
        twin != nullptr && !listed.contains(twin->id)) {
      plan.warnings.push_back(fmt::format(
          "{} has the same name as {}, who is here already. If they are one person, give the file that id.",
          base::quote(name), base::quote(twin->id)));
    }
  }
  for (const auto& [name, user] : users) {
    if (user.role == Role::student && !user.removed && !listed.contains(name)) plan.absent.push_back(name);
  }
  describe_class(plan, users);
  plan_kept_teams(plan, db, present, course, regroup);
  return plan;
}

Words apply_import(Connection& db, const RosterPlan& plan, const std::string& user) {
  for (const Adjustment& teams : plan.kept_teams) put_adjustment(db, teams);
  for (const Adjustment& teams : plan.freed_teams) drop_adjustment(db, teams);
  Words tokens;
  for (const auto& [student, email] : plan.added) {
    add_user(db, student);
    update_user_details(db, student);
    tokens.push_back(issue_token(db, student.name));
  }
  for (const User& student : plan.existing) update_user_details(db, student);
  for (const DetailChange& change : plan.changes) {
    if (change.field == "team")
      record_change(db, {user, change.student,
                         fmt::format("The team was {}, and is {}.", base::quote(change.before),
                                     base::quote(change.after))});
  }
  record_change(
      db, {user, "",
           fmt::format("A roster added {}, and changed {}.", base::counted(plan.added.size(), "student"),
                       base::counted(plan.changes.size(), "detail"))});
  return tokens;
}

void take_out_of_class(Connection& db, const User& leaving, const std::string& user) {
  const auto faults = [&] { return read_course_files(db, stored_course_files(db)).unknown.size(); };
  const std::size_t faults_before = faults();
  const bool has_work = leaving.revision > 0;
  if (!has_work) delete_user(db, leaving.name);
  if (has_work || faults() > faults_before) {
    add_user(db, leaving);
    remove_user(db, leaving.name);
  }
  record_change(db, {user, leaving.name, "Removed from the course."});
}

}  // namespace judge::server
