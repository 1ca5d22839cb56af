// Shows on stderr how far a batch has come: a bar on a terminal, and a line now and then in a log.
#pragma once

#include <chrono>
#include <mutex>
#include <string>

namespace judge::report {

class BatchProgress {
 public:
  explicit BatchProgress(std::size_t total);
  BatchProgress(const BatchProgress&) = delete;
  BatchProgress& operator=(const BatchProgress&) = delete;
  ~BatchProgress();

  // Counts one more item as done. Thread-safe. Items from the cache are left out of the time estimate.
  void advance(bool from_cache);

 private:
  using Clock = std::chrono::steady_clock;

  std::mutex mutex_;
  std::size_t total_;
  std::size_t done_ = 0;
  std::size_t judged_ = 0;
  bool terminal_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point shown_ = start_;
};

// "[#####---------------] 25/100, 1 min 30 s left". The time is left out while there is nothing to go by.
std::string progress_line(std::size_t done, std::size_t total, std::chrono::duration<double> each);

}  // namespace judge::report
