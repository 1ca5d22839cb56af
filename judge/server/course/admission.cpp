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

std::string attempts_refusal(StoredTerm& term, const course::Course& course, const std::string& problem,
                             const std::string& student) {
  Words sentences;
  for (const course::Assignment* assignment : assignments_taking_work(course, problem, student)) {
    const course::Team team = course::team_of(*assignment, student);
    if (course::attempts_left(*assignment, team, term.source(*assignment)) != 0) return {};
    sentences.push_back(fmt::format("{} allows {}, and {} none left.", assignment->name,
                                    base::counted(assignment->max_attempts.value_or(0), "attempt"),
                                    team.size() > 1 ? "your team has" : "you have"));
    if (term.source(*assignment).awaits_a_result())
      course::add_once(
          sentences, "If an upload that is still being judged holds no program, it gives its attempt back.");
  }
  return base::join(sentences, " ");
}

Words files_missing_for(StoredTerm& term, const course::Course& course, const std::string& problem,
                        const std::string& student) {
  Words missing;
  for (const course::Assignment* assignment : assignments_taking_work(course, problem, student)) {
    for (const std::string& name : course::files_still_missing(
             *assignment, course::team_of(*assignment, student), term.source(*assignment)))
      course::add_once(missing, name);
  }
  return missing;
}

}  // namespace judge::server
