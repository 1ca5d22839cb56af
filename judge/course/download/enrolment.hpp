// Joins a download's senders to the roster. Nobody is merged: a doubtful sender stays apart, with a flag.
#pragma once

#include <string>
#include <vector>

#include "judge/course/download/download.hpp"
#include "judge/course/people_table.hpp"

namespace judge::course {

// Everyone who sent something, is on the roster or is named as a partner, sorted by id. Ids are unique, and
// come from the roster where there is one.
std::vector<Sender> enrol(std::vector<Sender> senders, const Roster& roster,
                          const std::vector<Assignment>& assignments);

Roster roster_of(const std::vector<Sender>& students);

// The advice about each encoding that may be why senders are not found on the roster.
Words explain_strangers(const std::vector<Sender>& senders, const Roster& roster);

// Gives each student's last upload the time from the table, unless it has a time already. `heading` names the
// column of times, or is empty for the usual one. Returns a warning for each row that matches no student or
// is not used. Throws UserError.
std::vector<std::string> apply_times(std::vector<Sender>& students, const PeopleTable& times,
                                     const std::string& heading, const TimeZone& zone);

}  // namespace judge::course
