// The worker threads. Each takes a delivery, judges its job on the shared engine, and stores the result.
#pragma once

#include <thread>

#include "judge/engine/engine.hpp"
#include "judge/server/work/job_store.hpp"
#include "judge/server/work/pack_cache.hpp"

namespace judge::server {

// Repeats `call` while the host or the database fails. Throws Interrupted once a stop is requested.
void retry_until_stopped(const std::function<void()>& call, const std::stop_token& stop);

// The settings that `judge serve` and `judge worker` share.
struct WorkerSettings {
  int jobs = 0;
  std::string sandbox;
  int drain_seconds = 60;

  // Submissions cannot read `hidden`. Running jobs are interrupted once `end_running_jobs` is requested.
  engine::EngineOptions engine_options(const fs::path& hidden, std::stop_token end_running_jobs) const {
    return {.jobs = jobs, .sandbox = sandbox, .hidden = {hidden}, .stop = std::move(end_running_jobs)};
  }
};

struct WorkerResources {
  JobStore& jobs;
  engine::Engine& engine;
  PackCache& packs;
  std::stop_source& end_running_jobs;  // the source of the engine's stop token
};

class WorkerPool {
 public:
  // The workers take no new job once `stop_taking` is requested. A worker requests that itself after a fatal
  // error, such as the daemon refusing its token.
  WorkerPool(WorkerResources resources, int size,
             const std::function<std::unique_ptr<QueueConsumer>()>& make_consumer,
             std::stop_source stop_taking);
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool();

  // Waits for `stop_taking`, then for the jobs under way. Those that outlast `grace` go back to the queue.
  // Rethrows a worker's fatal error, if there was one.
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
