// A download as a source of attempts. Thread-safe.
#pragma once

#include <span>

#include "judge/course/attempts.hpp"
#include "judge/course/download/plan.hpp"
#include "judge/course/download/upload.hpp"

namespace judge::course {

class DownloadAttempts final : public AttemptSource {
 public:
  // `students` and `tasks` must outlive this object, and the students' ids must differ. Only result()
  // needs `tasks` and `judge`.
  explicit DownloadAttempts(const std::vector<Sender>& students, std::span<const Task> tasks = {},
                            Judge judge = {});

  std::vector<Attempt> attempts(const std::string& student) override;
  model::Submission submission(const Attempt& attempt) override { return load_upload(upload(attempt)); }
  Words file_names(const Attempt& attempt) override { return paths_in(upload(attempt)); }
  model::Result result(const Attempt& attempt, const Assignment& assignment) override;
  bool uses_an_attempt(const Attempt& attempt, const Assignment& assignment) override;

  const Upload& upload(const Attempt& attempt) const { return *uploads_.at(attempt.id); }

 private:
  std::span<const Task> tasks_;
  Judge judge_;
  std::vector<const Upload*> uploads_;  // by an attempt's id
  std::map<std::string, std::vector<Attempt>> by_student_;
};

}  // namespace judge::course
