// A course's rules, as pure functions: the deadline, the penalty, the attempt that counts, the required
// files. marking.hpp applies them.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "judge/course/course.hpp"
#include "judge/model/result/result.hpp"

namespace judge::course {

// Partners share one submission, so they share the latest of their deadlines.
std::optional<Time> deadline_of(const Assignment& assignment, const Team& team);

struct Lateness {
  std::chrono::seconds by{0};  // 0 if on time, or within the grace
  double percent = 0;
  bool closed = false;  // after the policy's last day
  int late_days = 0;    // spent from the term's budget; the two fields above are what is left after that
};
// Each late day moves the deadline by a day. Up to `spare_days` are spent, and only if that lowers the
// penalty.
Lateness lateness_of(Time submitted, Time due, const LatePolicy& policy, const TimeZone& zone,
                     int spare_days = 0);

// What one attempt earned, in the assignment's points.
struct Score {
  std::optional<double> raw;     // none if the judge failed
  std::optional<double> out_of;  // none if unbounded
  bool is_program = true;        // false if it held nothing to judge
};
// The result must be of the assignment's groups alone.
Score score_of(const model::Result& result, const Assignment& assignment);
// The full grade, with the hand-given points, given the most that the pack's groups can score.
std::optional<double> grade_out_of(const Assignment& assignment, std::optional<double> most_score);

// A warning if score_of cannot scale, given the most that the pack's groups can score.
Words scale_warnings(const Assignment& assignment, std::optional<double> most_score);

// One occasion on which a student handed in work.
struct Attempt {
  std::optional<Time> time;  // an attempt without a time never counts as late
  int number = 0;            // orders one student's attempts that have no time; 0 if that is unknown too
  std::string student;
  std::int64_t id = 0;          // its key in the AttemptSource; within one second, a higher id is later
  bool id_gives_order = false;  // a higher id is later whatever the times say, as a clock can step back
};

// For sorting. Where the order is not known, neither is before the other.
bool is_before(const Attempt& a, const Attempt& b);

// Whether it is known when each was made, or at least in which order.
bool have_an_order(const std::vector<Attempt>& attempts);

struct Choice {
  std::size_t attempt = 0;
  Score score;
  Lateness lateness;
  double penalty = 0;  // in points; never more than the raw score
};

// Chooses the last attempt on time that holds a program, or a late one that scores higher after its
// penalty. Chooses the best attempt instead if the assignment says so or their order is unknown. `score`
// is asked only about attempts that could count, once each. If the judge failed on one of those, that one
// is chosen: the grade is unknown. There must be at least one attempt. Of two with the same time, the
// later in the list is the later.
Choice choose_attempt(const std::vector<Attempt>& attempts, const std::function<Score(std::size_t)>& score,
                      const Assignment& assignment, const Team& team, const TimeZone& zone,
                      int spare_days = 0);

// The assignment's patterns that none of these paths matches, by file name, in any letter case and Unicode
// form.
std::vector<std::string> missing_files(const Assignment& assignment, const std::vector<std::string>& paths);

// The student's hand-given points, else a partner's.
std::optional<double> written_points_of(const Assignment& assignment, const std::string& student);

// Raw score, less the penalty, plus the hand-given points; zero if a required file is missing. None if the
// judge failed, or hand-given points are still to come.
std::optional<double> final_grade(const Choice& choice, const Assignment& assignment,
                                  const std::string& student, bool has_required_files);

// The late penalty, or everything that was earned if a required file is missing. The
// choice must have a raw score.
double final_penalty(const Choice& choice, const Assignment& assignment, const std::string& student,
                     bool has_required_files);

}  // namespace judge::course
