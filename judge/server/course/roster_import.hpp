// Brings a roster into the daemon's class, and takes students out of it. An import adds and updates; it
// removes nobody, and keeps whatever the file does not mention.
#pragma once

#include <string>
#include <vector>

#include "judge/course/course.hpp"
#include "judge/course/people_table.hpp"
#include "judge/server/store/course_records.hpp"
#include "judge/server/store/users.hpp"

namespace judge::server {

struct DetailChange {
  std::string student;
  std::string field;
  std::string before;
  std::string after;
};

struct RosterPlan {
  std::vector<std::pair<User, std::string>> added;  // each with their e-mail address
  std::vector<User> existing;                       // as they will be
  std::vector<DetailChange> changes;
  Words absent;  // students whom the file does not list
  Words teams;   // a line for each, as they will be
  Words warnings;
  std::vector<Adjustment> kept_teams;   // to store
  std::vector<Adjustment> freed_teams;  // to drop
};

// New teams would give students other partners' work and grades. So an assignment that is past its deadline
// keeps the teams that it has, unless `regroup` is set.
RosterPlan plan_import(Connection& db, const course::RosterFile& file, const course::Course& course,
                       bool regroup);

// Returns a token for each of plan.added.
Words apply_import(Connection& db, const RosterPlan& plan, const std::string& user);

// A student who has submitted, or whom the course file names, stays in the database, and comes back with
// their work if they are added again.
void take_out_of_class(Connection& db, const User& leaving, const std::string& user);

}  // namespace judge::server
