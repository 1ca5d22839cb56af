#include "judge/course/marking.hpp"

#include <algorithm>
#include <ranges>

namespace judge::course {
namespace {

std::vector<Attempt> attempts_of_team(const Team& team, AttemptSource& source) {
  std::vector<Attempt> all;
  for (const std::string& member : team) std::ranges::move(source.attempts(member), std::back_inserter(all));
  std::ranges::sort(all, {}, &Attempt::id);
  // One partner's attempt numbers say nothing about the other's.
  if (std::ranges::any_of(all, [&](const Attempt& one) { return one.student != all[0].student; })) {
    for (Attempt& attempt : all) attempt.number = 0;
  }
  return all;
}

model::Result result_of(const Attempt& attempt, const Assignment& assignment, AttemptSource& source) {
  try {
    return source.result(attempt, assignment);
  } catch (const std::exception& error) {
    return model::judge_error(assignment.problem, model::JudgeReason::host_error, error.what());
  }
}

// Any attempt may hold a required file, because a student who forgot one often sends it alone afterwards.
void find_required_files(TeamMarks& marks, const Assignment& assignment, AttemptSource& source) {
  if (assignment.required_files.empty()) return;
  marks.files_seen = source.file_names(marks.counted());
  marks.missing_files = missing_files(assignment, marks.files_seen);
  for (const Attempt& other : marks.attempts | std::views::reverse) {
    if (marks.missing_files.empty()) return;
    if (&other == &marks.counted()) continue;
    std::ranges::move(source.file_names(other), std::back_inserter(marks.files_seen));
    marks.missing_files = missing_files(assignment, marks.files_seen);
    marks.needed_other_attempt = marks.missing_files.empty();
  }
}

void choose(TeamMarks& marks, const Assignment& assignment, const Team& team, const TimeZone& zone,
            AttemptSource& source) {
  const auto score = [&](std::size_t i) {
    return score_of(marks.results[i] = result_of(marks.attempts[i], assignment, source), assignment);
  };
  Choice& choice = marks.choice.emplace(choose_attempt(marks.attempts, score, assignment, team, zone));
  try {
    if (choice.score.raw) find_required_files(marks, assignment, source);
  } catch (const std::exception& error) {
    marks.results[choice.attempt] =
        model::judge_error(assignment.problem, model::JudgeReason::host_error, error.what());
    marks.missing_files.clear();
    choice.score.raw.reset();
  }
}

Mark mark_member(const TeamMarks& marks, const Assignment& assignment, const std::string& student) {
  Mark mark{.student = student, .written = written_points_of(assignment, student)};
  if (!marks.choice) return mark;
  const Choice& choice = *marks.choice;
  mark.status = Status::judge_error;
  if (!choice.score.raw) return mark;
  mark.raw = choice.score.raw;
  mark.penalty = final_penalty(choice, assignment, student, marks.missing_files.empty());
  mark.grade = final_grade(choice, assignment, student, marks.missing_files.empty());
  mark.status = mark.grade ? Status::graded : Status::awaiting_written;
  if (!choice.score.is_program) mark.status = Status::unreadable;
  return mark;
}

}  // namespace

TeamMarks mark_team(const Assignment& assignment, const Team& team, const TimeZone& zone,
                    AttemptSource& source) {
  TeamMarks marks{.attempts = attempts_of_team(team, source)};
  if (!marks.attempts.empty()) choose(marks, assignment, team, zone, source);
  for (const std::string& student : team) marks.members.push_back(mark_member(marks, assignment, student));
  return marks;
}

}  // namespace judge::course
