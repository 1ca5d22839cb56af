// Marks a team: decides which attempt counts, whether the required files came, and what each student earns.
// `judge grade` and the daemon both call it. It reads nothing but its arguments.
#pragma once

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
};

// A team's marks, and all that a report needs in order to explain them.
struct TeamMarks {
  std::vector<Mark> members;
  std::vector<Attempt> attempts;  // of all members
  std::optional<Choice> choice;   // none if there are no attempts
  std::map<std::size_t, model::Result>
      results;       // of the attempts that could count, by their place in `attempts`
  Words files_seen;  // where the required files were looked for
  Words missing_files;
  bool needed_other_attempt = false;  // a required file came with another attempt than the one that counts

  // Call these two only if `choice` is set.
  const Attempt& counted() const { return attempts[choice->attempt]; }
  const model::Result& result() const { return results.at(choice->attempt); }
};

// If `source` fails to read or to judge an attempt, this team's grades are blank, and
// no other team is affected.
TeamMarks mark_team(const Assignment& assignment, const Team& team, const TimeZone& zone,
                    AttemptSource& source);

}  // namespace judge::course
