#include "judge/engine/schedule.hpp"

#include <algorithm>

namespace judge::engine {

Schedule::Schedule(const std::vector<std::string>& keys, int threads, Run run)
    : run_(std::move(run)), thread_count_(threads) {
  for (const std::string& key : keys) {
    Task& task = tasks_[key];
    task.last = task_of_.size();
    task.begun = key.empty();
    task_of_.push_back(&task);
  }
}

Schedule::~Schedule() {
  const std::lock_guard lock(mutex_);
  wanted_ = task_of_.size();
}

void Schedule::perform(std::size_t test, std::unique_lock<std::mutex>& lock) {
  Task& task = *task_of_[test];
  task.begun = true;
  lock.unlock();
  try {
    model::TestResult result = run_(test, [&] {
      const std::lock_guard looking(mutex_);
      return task.last < wanted_;
    });
    lock.lock();
    task.result = std::move(result);
  } catch (...) {
    lock.lock();
    task.failure = std::current_exception();
  }
  finished_.notify_all();
}

void Schedule::work() {
  std::unique_lock lock(mutex_);
  while ((next_ = std::max(next_, wanted_)) < task_of_.size()) {
    if (const std::size_t test = next_++; !task_of_[test]->begun) perform(test, lock);
  }
}

model::TestResult Schedule::result_of(std::size_t test) {
  std::unique_lock lock(mutex_);
  wanted_ = test;
  const Task& task = *task_of_[test];
  if (thread_count_ <= 1 && !task.begun) perform(test, lock);
  while (thread_count_ > 1 && std::ssize(threads_) < thread_count_) threads_.emplace_back([this] { work(); });
  finished_.wait(lock, [&] { return task.result || task.failure; });
  if (task.failure) std::rethrow_exception(task.failure);
  return *task.result;
}

}  // namespace judge::engine
