// Limits how often each student may upload, and how many bytes they may have under way at once.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace judge::server {

class UploadLimiter {
 public:
  using Clock = std::chrono::steady_clock;

  // A student may use a whole minute's uploads at once.
  UploadLimiter(int per_minute, std::uint64_t bytes_at_once, const char* noun = "submissions")
      : per_minute_(per_minute), bytes_at_once_(bytes_at_once), noun_(noun) {}

  // An admitted upload's bytes count towards `bytes_at_once` until its Permit is destroyed.
  using Permit = std::unique_ptr<void, std::function<void(void*)>>;

  // Throws HttpError 429.
  Permit admit(const std::string& user, std::uint64_t bytes, Clock::time_point now);

 private:
  struct Account {
    Clock::time_point free_at;  // each upload moves this later by a minute / per_minute_
    std::uint64_t bytes = 0;
  };

  int per_minute_;
  std::uint64_t bytes_at_once_;
  const char* noun_;
  std::mutex mutex_;
  std::map<std::string, Account> accounts_;
};

}  // namespace judge::server
