#include "judge/course/marking.hpp"

#include <algorithm>
#include <ranges>

namespace judge::course {
namespace {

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

// Where the order of the attempts is not known, neither is which came too late, so all may count.
void apply_attempt_limit(TeamMarks& marks, const Assignment& assignment, AttemptSource& source) {
  if (!assignment.max_attempts || std::ssize(marks.attempts) <= *assignment.max_attempts ||
      !have_an_order(marks.attempts))
    return;
  std::ranges::stable_sort(marks.attempts, is_before);
  int left = *assignment.max_attempts;
  for (const Attempt& attempt : marks.attempts) {
    if (left == 0) {
      ++marks.over_limit;
    } else if (source.uses_an_attempt(attempt, assignment)) {
      --left;
    }
  }
}

void leave_unknown(TeamMarks& marks, const Assignment& assignment, const std::string& why) {
  if (!marks.choice) marks.choice = Choice{.attempt = marks.attempts.size() - marks.over_limit - 1};
  marks.results[marks.choice->attempt] =
      model::judge_error(assignment.problem, model::JudgeReason::host_error, why);
  marks.missing_files.clear();
  marks.choice->score.raw.reset();
}

void choose(TeamMarks& marks, const Assignment& assignment, const Team& team, const TimeZone& zone,
            AttemptSource& source, const std::function<std::optional<int>()>& spare_days) {
  apply_attempt_limit(marks, assignment, source);
  const std::vector<Attempt> allowed(marks.attempts.begin(),
                                     marks.attempts.end() - std::ptrdiff_t(marks.over_limit));
  const bool may_spend =
      spare_days && assignment.late_days > 0 && has_late_attempt(allowed, assignment, team, zone);
  const std::optional<int> spare = may_spend ? spare_days() : 0;
  if (!spare)
    return leave_unknown(marks, assignment, "the late days spent on an earlier assignment are not known yet");
  const auto score = [&](std::size_t i) {
    return score_of(marks.results[i] = result_of(marks.attempts[i], assignment, source), assignment);
  };
  marks.choice =
      choose_attempt(allowed, score, assignment, team, zone, std::min(*spare, assignment.late_days));
  find_required_files(marks, assignment, source);
}

Mark mark_member(const TeamMarks& marks, const Assignment& assignment, const std::string& student) {
  Mark mark{.student = student, .written = written_points_of(assignment, student)};
  if (!marks.choice) return mark;
  const Choice& choice = *marks.choice;
  mark.status = Status::judge_error;
  mark.late_days.reset();
  if (!choice.score.raw) return mark;
  mark.late_days = marks.missing_files.empty() ? choice.lateness.late_days : 0;
  mark.raw = choice.score.raw;
  mark.penalty = final_penalty(choice, assignment, student, marks.missing_files.empty());
  mark.grade = final_grade(choice, assignment, student, marks.missing_files.empty());
  mark.status = mark.grade ? Status::graded : Status::awaiting_written;
  if (!choice.score.is_program) mark.status = Status::unreadable;
  return mark;
}

// The status still tells that nothing was handed in, but no longer that the grade waits for something.
void apply_override(Mark& mark, const Assignment& assignment) {
  const auto found = assignment.overrides.find(mark.student);
  if (found == assignment.overrides.end()) return;
  mark.grade = found->second.grade;
  mark.override_note = found->second.note;
  mark.late_days = 0;
  if (mark.status == Status::awaiting_written || mark.status == Status::judge_error)
    mark.status = Status::graded;
}

}  // namespace

TeamMarks mark_team(const Assignment& assignment, const Team& team, const TimeZone& zone,
                    AttemptSource& source, const std::function<std::optional<int>()>& spare_days) {
  TeamMarks marks{.attempts = attempts_of_team(assignment, team, source)};
  try {
    if (!marks.attempts.empty()) choose(marks, assignment, team, zone, source, spare_days);
  } catch (const std::exception& error) {
    leave_unknown(marks, assignment, error.what());
  }
  for (const std::string& student : team)
    apply_override(marks.members.emplace_back(mark_member(marks, assignment, student)), assignment);
  return marks;
}

std::vector<Attempt> attempts_of_team(const Assignment& assignment, const Team& team, AttemptSource& source) {
  std::vector<Attempt> all;
  for (const std::string& member : team) std::ranges::move(source.attempts(member), std::back_inserter(all));
  if (assignment.max_attempts)
    std::erase_if(all, [&](const Attempt& one) { return one.time && one.time < assignment.opens; });
  std::ranges::sort(all, {}, &Attempt::id);
  // One partner's attempt numbers say nothing about the other's.
  if (std::ranges::any_of(all, [&](const Attempt& one) { return one.student != all[0].student; })) {
    for (Attempt& attempt : all) attempt.number = 0;
  }
  return all;
}

bool has_late_attempt(const std::vector<Attempt>& attempts, const Assignment& assignment, const Team& team,
                      const TimeZone& zone) {
  const std::optional<Time> due = deadline_of(assignment, team);
  return due && std::ranges::any_of(attempts, [&](const Attempt& one) {
           return one.time && lateness_of(*one.time, *due, assignment.late, zone).percent > 0;
         });
}

std::optional<int> attempts_left(const Assignment& assignment, const Team& team, AttemptSource& source) {
  if (!assignment.max_attempts) return std::nullopt;
  const auto used =
      std::ranges::count_if(attempts_of_team(assignment, team, source),
                            [&](const Attempt& one) { return source.uses_an_attempt(one, assignment); });
  return std::max(0, *assignment.max_attempts - static_cast<int>(used));
}

Words files_still_missing(const Assignment& assignment, const Team& team, AttemptSource& source) {
  if (assignment.required_files.empty()) return {};
  TeamMarks marks{.attempts = attempts_of_team(assignment, team, source)};
  if (marks.attempts.empty()) return assignment.required_files;
  marks.choice = Choice{.attempt = marks.attempts.size() - 1};
  find_required_files(marks, assignment, source);
  return marks.missing_files;
}

}  // namespace judge::course
