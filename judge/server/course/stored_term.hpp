// The course's marking, over one snapshot of the daemon's submissions. Not thread-safe.
#pragma once

#include <map>
#include <string>

#include "judge/course/term_marking.hpp"
#include "judge/server/course/stored_attempts.hpp"

namespace judge::server {

class StoredTerm {
 public:
  // The course must outlive this object.
  StoredTerm(Connection& db, const course::Course& course, MarkingResources resources);
  StoredTerm(const StoredTerm&) = delete;
  StoredTerm& operator=(const StoredTerm&) = delete;

  // The marks of the student's team.
  course::TeamMarks mark(const course::Assignment& assignment, const std::string& student);

  // Marks each team that has one of these students, once.
  void mark_class(const course::Assignment& assignment, const std::vector<course::Person>& students,
                  const std::function<void(const course::TeamMarks&)>& take);

  // The full grade on the pack that judged the attempt which counts, else on the present one. None if that
  // has no maximum, or lacks one of the groups.
  std::optional<double> out_of(const course::Assignment& assignment, const course::TeamMarks& marks);

  std::optional<int> late_days_left(const std::string& student) { return marking_.late_days_left(student); }
  std::optional<int> late_days_spent(const course::Assignment& assignment, const std::string& student);

  StoredAttempts& source(const course::Assignment& assignment);

 private:
  void forget_attempts();

  Connection& db_;
  MarkingResources resources_;
  std::map<std::string, StoredAttempts> sources_;  // by problem
  course::TermMarking marking_;
};

// What a problem counts as where there is no course file.
course::Assignment default_assignment(const std::string& problem);

}  // namespace judge::server
