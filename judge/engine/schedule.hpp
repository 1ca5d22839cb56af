// Runs tests ahead of the scoring, on several threads. The scoring asks for results in order. A test that it
// skips is dropped, or stopped if it has begun. Tests with the same key run once.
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
  // Runs one test. It must throw Interrupted once `abandoned` returns true.
  using Run = std::function<model::TestResult(std::size_t test, const std::function<bool()>& abandoned)>;

  // `keys` has one key for each test; an empty key marks a test that need not run. If `threads` is 1, tests
  // run on the caller's thread.
  Schedule(const std::vector<std::string>& keys, int threads, Run run);
  Schedule(const Schedule&) = delete;
  Schedule& operator=(const Schedule&) = delete;
  ~Schedule();

  // Waits for the test, and rethrows what running it threw. Tests must be asked for in increasing order.
  model::TestResult result_of(std::size_t test);

 private:
  struct Task {
    std::size_t last = 0;  // the last test that has this task's key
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
