// Runs tests ahead of the scoring, on several threads. The scoring asks for results in order; what it passes
// over is dropped, or stopped if it has begun. Tests with the same key are run once.
#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "judge/model/result/result.hpp"

namespace judge::engine {

class Schedule {
 public:
  // It throws Interrupted once `abandoned` says so.
  using Run = std::function<model::TestResult(std::size_t test, const std::function<bool()>& abandoned)>;

  // One key a test; an empty one marks a test that need not run. With one thread, that is the caller's.
  Schedule(const std::vector<std::string>& keys, int threads, Run run);
  Schedule(const Schedule&) = delete;
  Schedule& operator=(const Schedule&) = delete;
  ~Schedule();

  // Waits for it, and rethrows what running it threw. The numbers asked for must rise.
  model::TestResult result_of(std::size_t test);

 private:
  struct Task {
    std::size_t last = 0;  // the last test that it stands for
    bool begun = false;
    std::optional<model::TestResult> result;
    std::exception_ptr failure;
  };

  void work();
  void perform(std::size_t test, std::unique_lock<std::mutex>& lock);

  Run run_;
  int thread_count_;
  std::map<std::string, Task> tasks_;
  std::vector<Task*> task_of_;
  std::size_t wanted_ = 0;
  std::size_t next_ = 0;
  std::mutex mutex_;
  std::condition_variable finished_;
  std::vector<std::jthread> threads_;
};

}  // namespace judge::engine
