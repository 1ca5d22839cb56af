#include "judge/course/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/words.hpp"

namespace judge::course {
namespace {

const char* penalty_base(const LatePolicy& policy) { return policy.of_score ? "score" : "points"; }

void explain_choice(const TeamMarks& marks, const Assignment& assignment, Words& notes) {
  const std::size_t allowed = marks.attempts.size() - marks.over_limit;
  if (allowed > 1 && marks.choice->score.raw) {
    const char* why = assignment.due ? "the last one on time" : "the last";
    if (marks.choice->lateness.by.count() > 0) why = "a late one, worth most after its penalty,";
    if (assignment.best_attempt) why = "the best";
    if (!have_an_order(marks.attempts)) why = "the best, as their order is not known,";
    notes.push_back(fmt::format("Of {} attempts, {} counts.", allowed, why));
  }
  if (marks.over_limit > 0) {
    notes.push_back(fmt::format("The limit is {}, so no program in a later upload can count.",
                                base::counted(assignment.max_attempts.value_or(0), "attempt")));
  }
}

void explain_lateness(const TeamMarks& marks, const Mark& mark, const LatePolicy& policy, Words& notes) {
  const Lateness& late = marks.choice->lateness;
  if (late.by.count() == 0) return;
  const std::string by = format_span(late.by);
  if (late.closed) {
    notes.push_back(fmt::format("Late by {}, which is after the last day for late work.", by));
  } else if (late.percent == 0) {
    notes.push_back(fmt::format("Late by {}, with no penalty.", by));
  } else {
    notes.push_back(fmt::format("Late by {}: {}% of the {} is taken off.", by,
                                base::format_number(late.percent), penalty_base(policy)));
  }
  if (const int days = mark.late_days.value_or(0); days > 0)
    notes.push_back(fmt::format("It uses {}.", base::counted(days, "late day")));
}

}  // namespace

Words explain_mark(const TeamMarks& marks, const Mark& mark, const Assignment& assignment,
                   const TimeZone& zone) {
  Words notes;
  if (marks.choice) {
    Team team(marks.members.size());
    std::ranges::transform(marks.members, team.begin(), &Mark::student);
    explain_choice(marks, assignment, notes);
    if (const std::optional<Time> due = deadline_of(assignment, team); due && due != assignment.due)
      notes.push_back(fmt::format("The deadline was extended to {}.", zone.format(*due)));
    explain_lateness(marks, mark, assignment.late, notes);
    if (!marks.missing_files.empty() && !mark.override_note)
      notes.push_back(fmt::format("Without {} the grade is zero.", base::join(marks.missing_files, " and ")));
    std::erase(team, mark.student);
    if (!team.empty()) notes.push_back(fmt::format("Shared with {}.", base::join(team, " and ")));
  }
  if (mark.override_note) notes.push_back("The instructor set this grade: " + *mark.override_note);
  return notes;
}

std::string late_rule(const Assignment& assignment) {
  if (!assignment.due) return {};
  const LatePolicy& policy = assignment.late;
  Words losses;
  for (const auto& [percent, when] :
       {std::pair(policy.percent, ""), std::pair(policy.percent_per_day, " for each day begun"),
        std::pair(policy.percent_per_hour, " for each hour begun")}) {
    if (percent > 0)
      losses.push_back(
          fmt::format("{}% of the {}{}", base::format_number(percent), penalty_base(policy), when));
  }
  Words sentences;
  if (policy.max_days == 0.0) {
    sentences.emplace_back("Late work earns nothing.");
  } else {
    sentences.push_back(losses.empty() ? "Late work has no penalty."
                                       : "Late work loses " + base::join(losses, ", and ") + ".");
    if (policy.max_days)
      sentences.push_back(fmt::format("After {} day{} it earns nothing.",
                                      base::format_number(*policy.max_days),
                                      *policy.max_days == 1 ? "" : "s"));
  }
  if (policy.grace.count() > 0)
    sentences.push_back(fmt::format("There is a grace of {}.", format_span(policy.grace)));
  if (assignment.late_days > 0 && (!losses.empty() || policy.max_days)) {
    sentences.push_back(
        fmt::format("Your late days, {} at most, are used first; each moves the deadline by a day.",
                    assignment.late_days));
  }
  return base::join(sentences, " ");
}

}  // namespace judge::course
