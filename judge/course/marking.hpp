// Marks a team: decides which attempt counts, whether the required files came, and what each student earns.
// `judge grade` and the daemon both call it. It reads nothing but its arguments.
#pragma once

#include <algorithm>
#include "judge/course/attempts.hpp"
#include "judge/course/policy.hpp"
#include "judge/model/result/result.hpp"

namespace judge::course {

enum class Status { graded, unreadable, awaiting_written, judge_error, missing };

// One student's grade for one assignment. What is not known is empty.
struct Mark {
  std::string student;
  Status status = Status::missing;
  std::optional<double> raw;
  std::optional<double> penalty;
  std::optional<double> written;
  std::optional<double> grade;
  std::optional<int> late_days = 0;          // spent on it
  std::optional<std::string> override_note;  // if the grade is an instructor's, and not what the rules give
};

// A team's marks, and all that a report needs in order to explain them.
struct TeamMarks {
  std::vector<Mark> members;
  std::vector<Attempt> attempts;  // of all members; those over the limit come last
  std::size_t over_limit = 0;     // how many came after `max_attempts` were used, and so cannot count
  std::optional<Choice> choice;   // none if there are no attempts
  std::map<std::size_t, model::Result>
      results;       // of the attempts that could count, by their place in `attempts`
  Words files_seen;  // where the required files were looked for
  Words missing_files;
  bool needed_other_attempt = false;  // a required file came with another attempt than the one that counts

  const Mark& of(const std::string& student) const {
    return *std::ranges::find(members, student, &Mark::student);
  }

  // Call these two only if `choice` is set.
  const Attempt& counted() const { return attempts[choice->attempt]; }
  const model::Result& result() const { return results.at(choice->attempt); }
};

// If `source` fails to read or to judge an attempt, this team's grades are blank, and
// no other team is affected. `spare_days` gives the late days that the team may spend, or none if that is not
// known. It is called only if some attempt is late.
TeamMarks mark_team(const Assignment& assignment, const Team& team, const TimeZone& zone,
                    AttemptSource& source, const std::function<std::optional<int>()>& spare_days = {});

// Where attempts are limited, those from before `opens` are left out: they were made for another assignment.
std::vector<Attempt> attempts_of_team(const Assignment& assignment, const Team& team, AttemptSource& source);

// Whether any of the attempts would have a penalty, if no late day were spent.
bool has_late_attempt(const std::vector<Attempt>& attempts, const Assignment& assignment, const Team& team,
                      const TimeZone& zone);

// How many more the team may make; none if there is no limit.
std::optional<int> attempts_left(const Assignment& assignment, const Team& team, AttemptSource& source);

// The required files that came with none of the team's attempts.
Words files_still_missing(const Assignment& assignment, const Team& team, AttemptSource& source);

}  // namespace judge::course
