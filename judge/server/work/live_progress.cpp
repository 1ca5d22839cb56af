#include "judge/server/work/live_progress.hpp"

#include <algorithm>

namespace judge::server {

void Board::begin(Id submission) {
  const std::lock_guard lock(mutex_);
  slots_[submission].progress = Progress{.stage = "starting"};
  announce(submission);
}

void Board::advance(Id submission, const Step& step) {
  const std::lock_guard lock(mutex_);
  std::optional<Progress>& progress = slots_[submission].progress;
  if (!progress) progress.emplace();  // a remote worker began it before this daemon started
  progress->stage = step.test ? "testing" : step.stage;
  // After a redelivery, two workers may report the same test.
  if (step.test && std::ranges::count(progress->tests, step.test->name, &TestResult::name) == 0) {
    progress->tests.push_back(*step.test);
    progress->total = step.total;
  }
  announce(submission);
}

void Board::clear(Id submission) {
  const std::lock_guard lock(mutex_);
  slots_[submission].progress.reset();
  announce(submission);
  forget_if_unused(submission);
}

std::size_t Board::running() const {
  const std::lock_guard lock(mutex_);
  return std::ranges::count_if(slots_, [](const auto& entry) { return entry.second.progress.has_value(); });
}

void Board::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  for (auto& [submission, slot] : slots_) slot.changed.notify_all();
}

void Board::announce(Id submission) {
  Slot& slot = slots_.at(submission);
  slot.changes = ++revision_;
  if (slot.progress) slot.progress->revision = revision_;
  slot.changed.notify_all();
}

void Board::forget_if_unused(Id submission) {
  const Slot& slot = slots_.at(submission);
  if (slot.watchers == 0 && !slot.progress) slots_.erase(submission);
}

Board::Watch::Watch(Board& board, Id submission) : board_(board), submission_(submission) {
  const std::lock_guard lock(board_.mutex_);
  ++board_.slots_[submission_].watchers;
}

Board::Watch::~Watch() {
  const std::lock_guard lock(board_.mutex_);
  --board_.slots_[submission_].watchers;
  board_.forget_if_unused(submission_);
}

std::optional<Progress> Board::Watch::look() {
  const std::lock_guard lock(board_.mutex_);
  const Slot& slot = board_.slots_.at(submission_);
  seen_ = slot.changes;
  return slot.progress;
}

bool Board::Watch::wait(std::chrono::steady_clock::time_point deadline) {
  std::unique_lock lock(board_.mutex_);
  Slot& slot = board_.slots_.at(submission_);
  slot.changed.wait_until(lock, deadline, [&] { return board_.closed_ || slot.changes != seen_; });
  return slot.changes != seen_;
}

}  // namespace judge::server
