// The daemon's JobStore, which holds its database and the live progress. The daemon's own workers call it
// directly, and remote workers call it through the API.
#pragma once

#include <atomic>

#include "judge/server/store/database.hpp"
#include "judge/server/work/live_progress.hpp"

namespace judge::server {

// Wakes the threads that wait for work when the jobs table has changed.
class JobSignal {
 public:
  void notify();
  std::uint64_t count() const;
  // Waits until count() is above `seen`, `most` has passed, or a stop is requested.
  void wait(std::uint64_t seen, std::chrono::milliseconds most, const std::stop_token& stop);

 private:
  mutable std::mutex mutex_;
  std::condition_variable_any notified_;
  std::uint64_t count_ = 0;
};

class LocalJobStore : public JobStore {
 public:
  explicit LocalJobStore(Database& database) : database_(database) {}

  std::optional<Job> start(Id job) override;
  void save_pack(const std::string& hash, const fs::path& file) override;
  std::string upload(const std::string& hash) override;
  void report(const Job& job, const Step& step) override;
  void finish(const Job& job, const model::Result& result) override;

  Database& database() { return database_; }
  LiveProgress& progress() { return progress_; }
  JobSignal& signal() { return signal_; }

  // These two count jobs since the daemon started.
  std::uint64_t finished() const { return finished_; }
  std::uint64_t judge_errors() const { return judge_errors_; }

 private:
  Database& database_;
  LiveProgress progress_;
  JobSignal signal_;
  std::atomic<std::uint64_t> finished_ = 0;
  std::atomic<std::uint64_t> judge_errors_ = 0;
};

// Uses the jobs table itself as the queue, when there is no broker.
class DatabaseConsumer : public QueueConsumer {
 public:
  explicit DatabaseConsumer(LocalJobStore& jobs) : job_store_(jobs) {}
  std::optional<Delivery> take(const std::stop_token& stop) override;
  void settle(Outcome outcome) override;

 private:
  LocalJobStore& job_store_;
  std::optional<StoredJob> held_;
};

}  // namespace judge::server
