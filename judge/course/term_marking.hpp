// Marks teams for the assignments of a term, which share each student's budget of late days.
//
// The assignments spend the days in the order of their deadlines. Those with one problem and one deadline are
// parts of one upload, which is paid for once. Partners get one grade, so a team can spend only the days that
// each of its members still has, and each member pays them.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "judge/base/memo.hpp"
#include "judge/course/marking.hpp"

namespace judge::course {

// Thread-safe if its sources are.
class TermMarking {
 public:
  // Null for an assignment whose attempts are not at hand. Its `late_days_used` is then believed.
  using SourceOf = std::function<AttemptSource*(const Assignment&)>;

  // The course must outlive this object, and its students must be resolved.
  TermMarking(const Course& course, SourceOf source_of);

  // `assignment` is the course's one of that name, and must have a source.
  TeamMarks mark(const Assignment& assignment, const Team& team);

  // These two are none while a late attempt that could count has no score.
  std::optional<int> late_days_spent(const Assignment& assignment, const std::string& student);
  std::optional<int> late_days_left(const std::string& student) { return left_before({}, student); }

 private:
  TeamMarks mark_afresh(const Assignment& assignment, const Team& team);
  std::optional<int> left_before(const Assignment& assignment, const std::string& student);

  const Course& course_;
  SourceOf source_of_;
  std::vector<const Assignment*> by_deadline_;
  base::Memo<std::optional<int>> spent_;  // by assignment and student
};

// A warning for each assignment that may have used late days before one of `marked`, but does not say so.
Words unstated_late_days(const Course& course, const Words& marked);

}  // namespace judge::course
