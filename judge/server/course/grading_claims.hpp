// Who is grading which submission by hand, so that two graders are not sent to the same one. A claim is only
// advice: it is kept in memory, and ends by itself.
#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>

#include "judge/server/store/sqlite.hpp"

namespace judge::server {

class GradingClaims {
 public:
  // Claims it in place of the grader's last one, unless another grader holds it.
  bool claim(const std::string& grader, const std::string& assignment, Id submission) {
    const auto now = std::chrono::steady_clock::now();
    const std::lock_guard lock(mutex_);
    for (const auto& [other, held] : by_grader_) {
      if (other != grader && held.assignment == assignment && held.submission == submission &&
          now < held.until)
        return false;
    }
    by_grader_[grader] = {assignment, submission, now + std::chrono::minutes(20)};
    return true;
  }

 private:
  struct Claim {
    std::string assignment;
    Id submission = 0;
    std::chrono::steady_clock::time_point until;
  };

  std::mutex mutex_;
  std::map<std::string, Claim> by_grader_;
};

}  // namespace judge::server
