#include "judge/server/work/live_progress.hpp"

#include <algorithm>

namespace judge::server {

void LiveProgress::begin(Id submission) {
  const std::lock_guard lock(mutex_);
  slots_[submission].progress = Progress{.stage = "starting"};
  announce(submission);
}

void LiveProgress::advance(Id submission, const Step& step) {
  const std::lock_guard lock(mutex_);
  std::optional<Progress>& progress = slots_[submission].progress;
  if (!progress) progress.emplace();  // a remote worker began it before this daemon started
  progress->stage = step.test ? "testing" : step.stage;
  // After a redelivery, two workers may report the same test.
  if (step.test && std::ranges::count(progress->tests, step.test->name, &model::TestResult::name) == 0) {
    progress->tests.push_back(*step.test);
    progress->total = step.total;
  }
  announce(submission);
}

void LiveProgress::clear(Id submission) {
  const std::lock_guard lock(mutex_);
  slots_[submission].progress.reset();
  announce(submission);
  forget_if_unused(submission);
}

std::size_t LiveProgress::running() const {
  const std::lock_guard lock(mutex_);
  return std::ranges::count_if(slots_, [](const auto& entry) { return entry.second.progress.has_value(); });
}

void LiveProgress::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  for (auto& [submission, slot] : slots_) slot.changed.notify_all();
}

void LiveProgress::announce(Id submission) {
  Slot& slot = slots_.at(submission);
  slot.changes = ++revision_;
  if (slot.progress) slot.progress->revision = revision_;
  slot.changed.notify_all();
}

void LiveProgress::forget_if_unused(Id submission) {
  const Slot& slot = slots_.at(submission);
  if (slot.watchers == 0 && !slot.progress) slots_.erase(submission);
}

LiveProgress::Watch::Watch(LiveProgress& progress, Id submission)
    : progress_(progress), submission_(submission) {
  const std::lock_guard lock(progress_.mutex_);
  ++progress_.slots_[submission_].watchers;
}

LiveProgress::Watch::~Watch() {
  const std::lock_guard lock(progress_.mutex_);
  --progress_.slots_[submission_].watchers;
  progress_.forget_if_unused(submission_);
}

std::optional<Progress> LiveProgress::Watch::look() {
  const std::lock_guard lock(progress_.mutex_);
  const Slot& slot = progress_.slots_.at(submission_);
  seen_ = slot.changes;
  return slot.progress;
}

bool LiveProgress::Watch::wait(std::chrono::steady_clock::time_point deadline) {
  std::unique_lock lock(progress_.mutex_);
  Slot& slot = progress_.slots_.at(submission_);
  slot.changed.wait_until(lock, deadline, [&] { return progress_.closed_ || slot.changes != seen_; });
  return slot.changes != seen_;
}

}  // namespace judge::server
