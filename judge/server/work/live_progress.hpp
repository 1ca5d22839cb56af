// The progress of running submissions, for clients that wait on them. It is kept in memory only, because a
// job that a restart of the daemon interrupts starts again anyway.
#pragma once

#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>

#include "judge/server/work/job_store.hpp"

namespace judge::server {

struct Progress {
  std::uint64_t revision = 0;
  std::string stage;
  std::size_t total = 0;
  std::vector<model::TestResult> tests;
};

class LiveProgress {
  struct Slot {
    std::optional<Progress> progress;
    std::uint64_t changes = 0;
    int watchers = 0;
    std::condition_variable changed;
  };

 public:
  // Watch this id, which no submission has, to follow rejudges. Its watchers wake whenever a rejudge
  // finishes a job or is discarded.
  static constexpr Id kRejudges = 0;

  void begin(Id submission);
  void advance(Id submission, const Step& step);
  void clear(Id submission);
  std::size_t running() const;

  // Ends every current wait, and makes later ones return at once.
  void close();

  // Follows one submission. To miss no change, call look(), then read the database, then call wait().
  class Watch {
   public:
    Watch(LiveProgress& progress, Id submission);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

    std::optional<Progress> look();
    // Waits for a change since look(), and returns whether one came before the deadline.
    bool wait(std::chrono::steady_clock::time_point deadline);

   private:
    LiveProgress& progress_;
    Id submission_;
    std::uint64_t seen_ = 0;
  };

 private:
  void announce(Id submission);
  void forget_if_unused(Id submission);

  mutable std::mutex mutex_;
  std::map<Id, Slot> slots_;
  std::uint64_t revision_ = 0;
  bool closed_ = false;
};

}  // namespace judge::server
