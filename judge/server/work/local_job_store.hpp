// The daemon's side of the work: its database and its board. Its own workers call it directly, and remote
// ones through the API.
#pragma once

#include <atomic>

#include "judge/server/store/database.hpp"
#include "judge/server/work/live_progress.hpp"

namespace judge::server {

// Tells those who wait for work that the jobs have changed.
class Bell {
 public:
  void ring();
  std::uint64_t rings() const;
  // Until it has rung more than `heard` times, or for that long.
  void wait(std::uint64_t heard, std::chrono::milliseconds most, const std::stop_token& stop);

 private:
  mutable std::mutex mutex_;
  std::condition_variable_any rung_;
  std::uint64_t rings_ = 0;
};

class HomeOffice : public Office {
 public:
  explicit HomeOffice(Database& database) : database_(database) {}

  std::optional<Job> start(Id job) override;
  std::string pack_archive(const std::string& hash) override { return blob(hash); }
  std::string upload(const std::string& hash) override { return blob(hash); }
  void report(Id job, const Step& step) override;
  void finish(const Job& job, const Result& result) override;

  Database& database() { return database_; }
  Board& board() { return board_; }
  Bell& bell() { return bell_; }

  // Since the daemon started.
  std::uint64_t finished() const { return finished_; }
  std::uint64_t judge_errors() const { return judge_errors_; }

 private:
  std::string blob(const std::string& hash);

  Database& database_;
  Board board_;
  Bell bell_;
  std::atomic<std::uint64_t> finished_ = 0;
  std::atomic<std::uint64_t> judge_errors_ = 0;
};

// The jobs table itself as the queue.
class HomeTickets : public Tickets {
 public:
  explicit HomeTickets(HomeOffice& office) : office_(office) {}
  std::optional<Ticket> take(const std::stop_token& stop) override;
  void settle(Outcome outcome) override;

 private:
  HomeOffice& office_;
  std::optional<StoredJob> held_;
};

}  // namespace judge::server
