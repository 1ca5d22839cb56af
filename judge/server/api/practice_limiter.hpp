// Limits practice runs: how often one user may start one, and how many run at once. They share the engine
// with submissions, and take at most half of it.
#pragma once

#include <algorithm>
#include <chrono>
#include <semaphore>
#include <string>

#include "judge/server/api/upload_limiter.hpp"
#include "judge/server/http/message.hpp"

namespace judge::server {

class PracticeLimiter {
 public:
  // A rate of 0 turns practice off.
  PracticeLimiter(int per_minute, int engine_jobs)
      : is_on_(per_minute > 0),
        by_user_(per_minute, 1, "practice runs"),
        places_(std::max(1, engine_jobs / 2)) {}

  bool is_on() const { return is_on_; }

  // One run at a time for each user. These two throw HttpError.
  UploadLimiter::Permit admit(const std::string& user) {
    if (!is_on_) throw HttpError(409, "no_practice", "Practice runs are turned off on this server.");
    return by_user_.admit(user, 1, UploadLimiter::Clock::now());
  }

  UploadLimiter::Permit wait_for_place() {
    if (!places_.try_acquire_for(std::chrono::seconds(25)))
      throw HttpError(429, "busy", "Too many are practising just now; try again shortly.");
    return {this, [this](void*) { places_.release(); }};
  }

 private:
  bool is_on_;
  UploadLimiter by_user_;
  std::counting_semaphore<> places_;
};

}  // namespace judge::server
