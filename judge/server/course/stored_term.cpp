#include "judge/server/course/stored_term.hpp"

#include <set>

#include "judge/engine/score/scoring.hpp"
#include "judge/server/store/problems.hpp"

namespace judge::server {

StoredTerm::StoredTerm(Connection& db, const course::Course& course, MarkingResources resources)
    : db_(db),
      resources_(std::move(resources)),
      marking_(course, [this](const course::Assignment& assignment) { return &source(assignment); }) {}

StoredAttempts& StoredTerm::source(const course::Assignment& assignment) {
  return sources_.try_emplace(assignment.problem, db_, assignment.problem, resources_).first->second;
}

course::TeamMarks StoredTerm::mark(const course::Assignment& assignment, const std::string& student) {
  return marking_.mark(assignment, course::team_of(assignment, student));
}

void StoredTerm::mark_class(const course::Assignment& assignment, const std::vector<course::Person>& students,
                            const std::function<void(const course::TeamMarks&)>& take) {
  std::set<std::string> marked;
  for (const course::Person& student : students) {
    if (marked.contains(student.id)) continue;
    const course::TeamMarks marks = mark(assignment, student.id);
    for (const course::Mark& member : marks.members) marked.insert(member.student);
    take(marks);
    forget_attempts();
  }
}

std::optional<int> StoredTerm::late_days_spent(const course::Assignment& assignment,
                                               const std::string& student) {
  forget_attempts();
  return marking_.late_days_spent(assignment, student);
}

// A whole class's entries would be most of the daemon's memory.
void StoredTerm::forget_attempts() {
  for (auto& [problem, attempts] : sources_) attempts.forget();
}

std::optional<double> StoredTerm::out_of(const course::Assignment& assignment,
                                         const course::TeamMarks& marks) {
  if (marks.choice && marks.choice->score.raw)
    return course::grade_out_of(assignment, marks.choice->score.out_of);
  if (assignment.points) return course::grade_out_of(assignment, std::nullopt);
  try {
    const std::string version = find_problem(db_, assignment.problem).value().version;
    return course::grade_out_of(
        assignment, engine::most_points(*source(assignment).selection(version, assignment.groups)));
  } catch (const base::UserError&) {
    return std::nullopt;
  }
}

course::Assignment default_assignment(const std::string& problem) {
  return {.name = problem, .problem = problem, .best_attempt = true};
}

}  // namespace judge::server
