// Where a class's attempts at one problem come from: a download, or the daemon's store. A source knows what
// was handed in and what it scored, but none of the course's rules.
#pragma once

#include "judge/course/policy.hpp"
#include "judge/model/pack/pack.hpp"
#include "judge/model/result/result.hpp"
#include "judge/model/submission/submission.hpp"

namespace judge::course {

// Engine::judge, as the sources call it.
using Judge = std::function<model::Result(const model::Pack&, const model::Submission&)>;

// Calls `read`, and judges the submission that it returns. Files that are not a program get
// a CE result worth nothing.
model::Result judge_attempt(const Judge& judge, const model::Pack& pack,
                            const std::function<model::Submission()>& read);

class AttemptSource {
 public:
  virtual ~AttemptSource() = default;

  // The student's attempts, in any order.
  virtual std::vector<Attempt> attempts(const std::string& student) = 0;
  // Throws SubmissionError if the attempt holds no program.
  virtual model::Submission submission(const Attempt& attempt) = 0;
  // The names of all the files in the attempt, whatever their size.
  virtual Words file_names(const Attempt& attempt) = 0;
  // The result on the assignment's groups alone. An unknown result has no score, and its message says why.
  virtual model::Result result(const Attempt& attempt, const Assignment& assignment) = 0;

  // Whether it counts towards `max_attempts`. It does not if it held no program, or the judge failed on it.
  virtual bool uses_an_attempt(const Attempt& attempt, const Assignment& assignment) = 0;
};

}  // namespace judge::course
