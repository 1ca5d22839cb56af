// The workers: threads that each take a ticket, judge its job with the one engine, and hand the result in.
#pragma once

#include <thread>

#include "judge/engine/engine.hpp"
#include "judge/server/work/job_store.hpp"
#include "judge/server/work/pack_cache.hpp"

namespace judge::server {

// The reason of the CE that stands for files which `judge run` refuses with exit status 2.
inline constexpr std::string_view kNoProgram = "unreadable_submission";

// An upload's files, tidied. Throws UserError.
Submission open_upload(const std::string& filename, std::string bytes);

// Repeats the call for as long as it throws HostError. Throws Interrupted once a stop is requested.
void insist(const std::function<void()>& call, const std::stop_token& stop);

struct Workplace {
  Office& office;
  Engine& engine;
  Shelf& shelf;
  std::stop_source& abandon;  // the source of the engine's stop token
};

class Crew {
 public:
  // The workers take no new job once `leave` is requested.
  // A worker that the daemon turns away requests it.
  Crew(Workplace place, int size, const std::function<std::unique_ptr<Tickets>()>& make_tickets,
       std::stop_source leave);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  // Waits for `leave`, then for the jobs under way. Those that outlast `grace` go back to the queue.
  // Throws what turned a worker away, if anything did.
  void drain(std::chrono::milliseconds grace);

 private:
  void work(Tickets& tickets);
  Tickets::Outcome serve(const Ticket& ticket);
  Result judge_job(const Job& job);

  Workplace place_;
  std::stop_source leave_;
  std::mutex mutex_;
  std::exception_ptr dismissal_;
  std::vector<std::jthread> workers_;
};

}  // namespace judge::server
