// Which values in a roster's team column are teams, and which only say that someone has none.
//
// A false team gives one student's grade to the others. No list knows every placeholder, so a value is also
// doubted for its size, and whatever passes as a team is shown to the instructor.
#pragma once

#include <string>
#include <vector>

#include "judge/course/roster.hpp"

namespace judge::course {

struct NamedTeam {
  std::string name;
  Words members;  // their ids, sorted
};

struct RosterTeams {
  std::vector<NamedTeam> teams;  // those most likely to be placeholders first
  Words warnings;  // about shared values that make no team, and teams that are spelled almost alike
};

// Leaves out the people with the ids in `partnered`, whose partners are known otherwise.
RosterTeams teams_in(const Roster& roster, const std::set<std::string>& partnered = {});

// A line for each team of two or more: "Red" (2 people): student01, student02
Words team_lines(const std::vector<NamedTeam>& teams);

}  // namespace judge::course
