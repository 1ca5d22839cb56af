#include "judge/server/course/admission.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/words.hpp"

namespace judge::server {
namespace {

bool is_closed(const course::Assignment& assignment, const course::Team& team, const course::TimeZone& zone) {
  const std::optional<course::Time> due = course::deadline_of(assignment, team);
  const course::Time now(std::chrono::seconds(base::now_millis() / 1000));
  return due && course::lateness_of(now, *due, assignment.late, zone, assignment.late_days).closed;
}

// One that takes no more work is left out while another does, or it would give that one free attempts.
std::vector<const course::Assignment*> assignments_taking_work(const course::Course& course,
                                                               const std::string& problem,
                                                               const std::string& student) {
  std::vector<const course::Assignment*> open;
  std::vector<const course::Assignment*> closed;
  for (const course::Assignment& one : course.assignments) {
    if (one.problem == problem && has_opened(one))
      (is_closed(one, course::team_of(one, student), course.zone) ? closed : open).push_back(&one);
  }
  return open.empty() ? closed : open;
}

}  // namespace

Admission admission_to(StoredTerm& term, const StoredCourse& stored, const std::string& problem,
                       const std::string& student) {
  Admission admission;
  Words spent;
  bool has_attempts = false;
  for (const course::Assignment* assignment : assignments_taking_work(stored.course, problem, student)) {
    const course::Team team = course::team_of(*assignment, student);
    for (const std::string& name : course::files_still_missing(*assignment, team, term.source(*assignment)))
      course::add_once(admission.missing_files, name);
    has_attempts = has_attempts || course::attempts_left(*assignment, team, term.source(*assignment)) != 0;
    spent.push_back(fmt::format("{} allows {}, and {} used them all.", assignment->name,
                                base::counted(assignment->max_attempts.value_or(0), "attempt"),
                                team.size() > 1 ? "your team has" : "you have"));
  }
  if (!has_attempts && !spent.empty())
    admission.refusal = base::join(spent, " ") + " This upload was not stored.";
  return admission;
}

}  // namespace judge::server
