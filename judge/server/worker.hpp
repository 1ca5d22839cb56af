// A worker on another machine: it takes jobs from NATS, and everything else from the daemon.
#pragma once

#include "judge/server/client/client.hpp"
#include "judge/server/work/worker_pool.hpp"

namespace judge::server {

struct RemoteWorkerSettings {
  Login login;
  std::string queue;
  WorkerSettings workers;
};

// Works until a stop is requested, then finishes the jobs under way.
void work_remotely(const RemoteWorkerSettings& settings, const std::stop_token& stop);

}  // namespace judge::server
