// The workers: threads that each take a ticket, judge its job with the one engine, and hand the result in.
#pragma once

#include <thread>

#include "judge/engine/engine.hpp"
#include "judge/server/work/job_store.hpp"
#include "judge/server/work/pack_cache.hpp"

namespace judge::server {

// Repeats the call for as long as the host or the database fails. Throws Interrupted once a stop is
// requested.
void insist(const std::function<void()>& call, const std::stop_token& stop);

// What the daemon and `judge worker` are both told.
struct CrewSettings {
  int jobs = 0;
  std::string sandbox;
  int drain_seconds = 60;

  // `hidden` is kept from submissions. Running jobs end once `abandon` is requested.
  EngineOptions engine_options(const fs::path& hidden, std::stop_token abandon) const {
    return {.jobs = jobs, .sandbox = sandbox, .hidden = {hidden}, .stop = std::move(abandon)};
  }
};

struct Workplace {
  Office& office;
  Engine& engine;
  PackCache& shelf;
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
