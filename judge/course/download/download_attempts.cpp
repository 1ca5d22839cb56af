#include "judge/course/download/download_attempts.hpp"

#include <algorithm>

namespace judge::course {

DownloadAttempts::DownloadAttempts(const std::vector<Sender>& students, std::span<const Task> tasks,
                                   Judge judge)
    : tasks_(tasks), judge_(std::move(judge)) {
  for (const Sender& student : students) {
    for (const Upload& upload : student.uploads) {
      by_student_[student.person.id].push_back(
          {upload.attempt.time, upload.attempt.number, student.person.id, std::ssize(uploads_)});
      uploads_.push_back(&upload);
    }
  }
}

std::vector<Attempt> DownloadAttempts::attempts(const std::string& student) {
  const auto found = by_student_.find(student);
  return found != by_student_.end() ? found->second : std::vector<Attempt>();
}

model::Result DownloadAttempts::result(const Attempt& attempt, const Assignment& assignment) {
  const model::Pack& pack =
      std::ranges::find(tasks_, assignment.name, [](const Task& task) { return task.assignment.name; })->pack;
  if (const std::string& damage = upload(attempt).damage; !damage.empty()) {
    return model::judge_error(pack.name, model::JudgeReason::damaged_download,
                              damage + "; download it again");
  }
  return judge_attempt(judge_, pack, [&] { return submission(attempt); });
}

bool DownloadAttempts::uses_an_attempt(const Attempt& attempt, const Assignment& assignment) {
  const Score score = score_of(result(attempt, assignment), assignment);
  return score.raw && score.is_program;
}

}  // namespace judge::course
