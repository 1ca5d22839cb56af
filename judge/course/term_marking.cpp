#include "judge/course/term_marking.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace judge::course {
namespace {

// Those on which late days can be spent.
std::vector<const Assignment*> in_order_of_deadline(const Course& course) {
  std::vector<const Assignment*> ordered;
  for (const Assignment& assignment : course.assignments) {
    if (assignment.due && assignment.late_days > 0) ordered.push_back(&assignment);
  }
  std::ranges::stable_sort(ordered, {}, &Assignment::due);
  return ordered;
}

std::string spending_key(const Assignment& assignment, const std::string& student) {
  return assignment.name + '\0' + student;
}

}  // namespace

TermMarking::TermMarking(const Course& course, SourceOf source_of)
    : course_(course), source_of_(std::move(source_of)), by_deadline_(in_order_of_deadline(course)) {}

TeamMarks TermMarking::mark(const Assignment& assignment, const Team& team) {
  TeamMarks marks = mark_afresh(assignment, team);
  if (assignment.late_days == 0) return marks;
  // Later assignments then need not read these attempts again.
  for (const Mark& member : marks.members) {
    if (member.late_days)
      spent_.get(spending_key(assignment, member.student), [&] { return member.late_days; });
  }
  return marks;
}

TeamMarks TermMarking::mark_afresh(const Assignment& assignment, const Team& team) {
  return mark_team(assignment, team, course_.zone, *source_of_(assignment), [&]() -> std::optional<int> {
    int least = course_.late_days;
    for (const std::string& student : team) {
      const std::optional<int> left = left_before(assignment, student);
      if (!left) return std::nullopt;
      least = std::min(least, *left);
    }
    return least;
  });
}

std::optional<int> TermMarking::late_days_spent(const Assignment& assignment, const std::string& student) {
  AttemptSource* source = source_of_(assignment);
  if (source == nullptr) {
    const auto& used = assignment.late_days_used;
    return used && used->contains(student) ? used->at(student) : 0;
  }
  return spent_.get(spending_key(assignment, student), [&]() -> std::optional<int> {
    const Team team = team_of(assignment, student);
    if (!has_late_attempt(attempts_of_team(assignment, team, *source), assignment, team, course_.zone))
      return 0;
    return mark_afresh(assignment, team).of(student).late_days;
  });
}

std::optional<int> TermMarking::left_before(const Assignment& assignment, const std::string& student) {
  int left = course_.late_days;
  std::map<std::pair<std::string_view, Time>, int> paid;  // by problem and deadline
  for (const Assignment* earlier : by_deadline_) {
    if (earlier->name == assignment.name && earlier->problem == assignment.problem) break;
    if (earlier->problem == assignment.problem && earlier->due == assignment.due) continue;
    const std::optional<int> spent = late_days_spent(*earlier, student);
    if (!spent) return std::nullopt;
    int& most = paid[{earlier->problem, *earlier->due}];
    left -= std::max(*spent - most, 0);
    most = std::max(most, *spent);
  }
  return std::max(left, 0);
}

Words unstated_late_days(const Course& course, const Words& marked) {
  Words warnings;
  Words unstated;
  for (const Assignment* assignment : in_order_of_deadline(course)) {
    if (std::ranges::count(marked, assignment->name) > 0) {
      warnings = unstated;
    } else if (!assignment->late_days_used) {
      unstated.push_back(fmt::format(
          R"({} has no "late_days_used", so nobody is taken to have spent a late day on it. Copy it from that assignment's late-days.json.)",
          assignment->name));
    }
  }
  return warnings;
}

}  // namespace judge::course
