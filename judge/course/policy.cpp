#include "judge/course/policy.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "judge/base/unicode.hpp"
#include "judge/model/submission/renaming.hpp"

namespace judge::course {
namespace {

double to_hundredths(double points) { return std::round(points * 100) / 100; }

double penalty_for(const Score& score, const Lateness& lateness, const LatePolicy& policy) {
  const double raw = std::max(score.raw.value_or(0), 0.0);
  const double base = policy.of_score ? raw : score.out_of.value_or(raw);
  return lateness.closed ? raw : std::min(raw, to_hundredths(base * lateness.percent / 100));
}

bool is_known_before(const Attempt& a, const Attempt& b) {
  if (a.id_gives_order) return a.id < b.id;
  if (a.time || b.time) return a.time && b.time && *a.time <= *b.time;
  return a.number != 0 && a.number < b.number;
}

// On equal scores `rival` wins only if it alone is on time, or spends fewer late days. So the later attempt
// wins a tie, because attempts are tried from the last to the first.
bool beats(const Choice& rival, const Choice& held) {
  const auto merit = [](const Choice& choice) {
    return std::tuple(choice.score.is_program, to_hundredths(*choice.score.raw - choice.penalty),
                      choice.lateness.by.count() == 0, -choice.lateness.late_days);
  };
  return merit(rival) > merit(held);
}

}  // namespace

std::optional<Time> deadline_of(const Assignment& assignment, const Team& team) {
  std::optional<Time> due = assignment.due;
  for (const std::string& student : team) {
    const auto extension = assignment.extensions.find(student);
    if (extension != assignment.extensions.end()) due = std::max(due, std::optional(extension->second));
  }
  return due;
}

bool is_before(const Attempt& a, const Attempt& b) {
  return a.id_gives_order ? a.id < b.id : std::pair(a.time, a.number) < std::pair(b.time, b.number);
}

bool have_an_order(const std::vector<Attempt>& attempts) {
  return std::ranges::none_of(attempts, [](const Attempt& one) { return !one.time && one.number == 0; });
}

Lateness lateness_of(Time submitted, Time due, const LatePolicy& policy, const TimeZone& zone,
                     int spare_days) {
  if (submitted <= due + policy.grace) return {};
  const std::chrono::seconds by = submitted - due;
  // Days are counted on the local clock, so that the 25-hour day on which summer time
  // ends is one day and not two.
  const double days =
      static_cast<double>(std::max<long>((zone.on_clock(submitted) - zone.on_clock(due)).count(), 1)) / 86400;
  const double hours = std::ceil(static_cast<double>(by.count()) / 3600);
  const double percent =
      policy.percent + policy.percent_per_day * std::ceil(days) + policy.percent_per_hour * hours;
  const bool closed = policy.max_days && days > *policy.max_days;
  Lateness least{.by = by, .percent = closed ? 100 : std::min(percent, 100.0), .closed = closed};
  for (int spent = 1; spent <= spare_days && least.percent > 0; ++spent) {
    const Lateness rest =
        lateness_of(submitted, zone.later_on_clock(due, std::chrono::days(spent)), policy, zone);
    if (rest.percent < least.percent) least = {by, rest.percent, rest.closed, spent};
  }
  return least;
}

Score score_of(const model::Result& result, const Assignment& assignment) {
  Score score{.raw = result.score,
              .out_of = result.max_score,
              .is_program = result.reason != model::JudgeReason::unreadable_submission};
  if (assignment.points) {
    if (assignment.full_score) {
      score.out_of = assignment.full_score;
      if (score.raw) score.raw = std::min(*score.raw, *assignment.full_score);
    }
    if (score.raw && score.out_of > 0.0) *score.raw *= *assignment.points / *score.out_of;
    score.out_of = assignment.points;
  }
  if (score.raw) score.raw = to_hundredths(*score.raw);
  return score;
}

std::optional<double> grade_out_of(const Assignment& assignment, std::optional<double> most_score) {
  const std::optional<double> program = assignment.points ? assignment.points : most_score;
  return program ? std::optional(*program + assignment.written_points) : std::nullopt;
}

Words scale_warnings(const Assignment& assignment, std::optional<double> most_score) {
  if (!assignment.points || assignment.full_score || most_score) return {};
  return {
      assignment.name +
      R"(: the pack's score has no maximum, so it is not scaled to "points". Give the score that earns them all as "full_score".)"};
}

Choice choose_attempt(const std::vector<Attempt>& attempts, const std::function<Score(std::size_t)>& score,
                      const Assignment& assignment, const Team& team, const TimeZone& zone, int spare_days) {
  const std::optional<Time> due = deadline_of(assignment, team);
  std::vector<std::size_t> last_first(attempts.size());
  std::iota(last_first.rbegin(), last_first.rend(), 0);
  std::ranges::stable_sort(last_first, [&](auto a, auto b) { return is_before(attempts[b], attempts[a]); });

  const auto lateness_with = [&](std::size_t i, int days) {
    return due && attempts[i].time ? lateness_of(*attempts[i].time, *due, assignment.late, zone, days)
                                   : Lateness{};
  };
  std::vector<Lateness> lateness(attempts.size());
  for (const std::size_t i : last_first) lateness[i] = lateness_with(i, spare_days);
  // Work from after the last day is judged only if there is no other, to show what it would have earned.
  std::ranges::stable_partition(last_first, [&](std::size_t i) { return !lateness[i].closed; });

  std::optional<Choice> chosen;
  std::vector<std::size_t> on_time;  // those judged that hold a program
  for (const std::size_t i : last_first) {
    Choice choice{.attempt = i, .lateness = lateness[i]};
    if (choice.lateness.closed && chosen && chosen->score.is_program) break;
    const auto replaces = [&](std::size_t later) { return is_known_before(attempts[i], attempts[later]); };
    if (!assignment.best_attempt && std::ranges::any_of(on_time, replaces)) continue;
    choice.score = score(i);
    if (!choice.score.raw) return choice;
    choice.penalty = penalty_for(choice.score, choice.lateness, assignment.late);
    // A penalty is at most the score, so fewer days may do as well.
    while (choice.lateness.late_days > 0) {
      const Lateness with_fewer = lateness_with(i, choice.lateness.late_days - 1);
      if (penalty_for(choice.score, with_fewer, assignment.late) > choice.penalty) break;
      choice.lateness = with_fewer;
    }
    if (choice.score.is_program && choice.lateness.by.count() == 0) on_time.push_back(i);
    if (!chosen || beats(choice, *chosen)) chosen = choice;
  }
  return chosen.value();
}

std::vector<std::string> missing_files(const Assignment& assignment, const std::vector<std::string>& paths) {
  std::vector<std::string> names;
  for (const std::string& path : paths)
    std::ranges::move(
        model::earlier_names(base::folded(fs::path(path).filename().string()), model::Suffixes::codes),
        std::back_inserter(names));
  std::vector<std::string> missing;
  for (const std::string& pattern : assignment.required_files) {
    const auto matches = [wanted =
                              base::folded(fs::path(pattern).filename().string())](const std::string& name) {
      return ::fnmatch(wanted.c_str(), name.c_str(), FNM_CASEFOLD) == 0;
    };
    if (std::ranges::none_of(names, matches)) missing.push_back(pattern);
  }
  return missing;
}

std::optional<double> written_points_of(const Assignment& assignment, const std::string& student) {
  if (assignment.written.empty()) return std::nullopt;
  Team own_first = team_of(assignment, student);
  own_first.insert(own_first.begin(), student);
  for (const std::string& member : own_first) {
    if (const auto given = assignment.written.find(member); given != assignment.written.end())
      return given->second;
  }
  return std::nullopt;
}

double final_penalty(const Choice& choice, const Assignment& assignment, const std::string& student,
                     bool has_required_files) {
  if (has_required_files) return choice.penalty;
  return choice.score.raw.value() + written_points_of(assignment, student).value_or(0);
}

std::optional<double> final_grade(const Choice& choice, const Assignment& assignment,
                                  const std::string& student, bool has_required_files) {
  if (!choice.score.raw) return std::nullopt;
  if (!has_required_files) return 0;
  const std::optional<double> written = written_points_of(assignment, student);
  if (assignment.written_points > 0 && !written) return std::nullopt;
  return to_hundredths(*choice.score.raw - choice.penalty + written.value_or(0));
}

}  // namespace judge::course
