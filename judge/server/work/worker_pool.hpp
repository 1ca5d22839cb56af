// The workers: threads that each take a delivery, judge its job with the one engine, and hand the result in.
#pragma once

#include <thread>

#include "judge/engine/engine.hpp"
#include "judge/server/work/job_store.hpp"
#include "judge/server/work/pack_cache.hpp"

namespace judge::server {

// Repeats the call for as long as the host or the database fails. Throws Interrupted once a stop is
// requested.
void retry_until_stopped(const std::function<void()>& call, const std::stop_token& stop);

// What the daemon and `judge worker` are both told.
struct WorkerSettings {
  int jobs = 0;
  std::string sandbox;
  int drain_seconds = 60;

  // `hidden` is kept from submissions. Running jobs end once `abandon` is requested.
  engine::EngineOptions engine_options(const fs::path& hidden, std::stop_token abandon) const {
    return {.jobs = jobs, .sandbox = sandbox, .hidden = {hidden}, .stop = std::move(abandon)};
  }
};

struct WorkerResources {
  JobStore& jobs;
  engine::Engine& engine;
  PackCache& packs;
  std::stop_source& abandon;  // the source of the engine's stop token
};

class WorkerPool {
 public:
  // The workers take no new job once `stop_taking` is requested.
  // A worker that the daemon turns away requests it.
  WorkerPool(WorkerResources resources, int size,
             const std::function<std::unique_ptr<QueueConsumer>()>& make_consumer,
             std::stop_source stop_taking);
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool();

  // Waits for `stop_taking`, then for the jobs under way. Those that outlast `grace` go back to the queue.
  // Throws what turned a worker away, if anything did.
  void drain(std::chrono::milliseconds grace);

 private:
  void work(QueueConsumer& consumer);
  QueueConsumer::Outcome serve(const Delivery& delivery);
  model::Result judge_job(const Job& job);

  WorkerResources resources_;
  std::stop_source stop_taking_;
  std::mutex mutex_;
  std::exception_ptr refusal_;
  std::vector<std::jthread> workers_;
};

}  // namespace judge::server
