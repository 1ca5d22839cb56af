#include "judge/server/worker.hpp"

#include "judge/server/broker/broker.hpp"
#include "judge/server/client/login.hpp"
#include "judge/server/log.hpp"
#include "judge/server/work/remote_job_store.hpp"

namespace judge::server {

void work_remotely(const RemoteWorkerSettings& settings, const std::stop_token& stop) {
  check_broker_url(settings.queue);

  std::stop_source stop_taking;
  std::stop_source end_running_jobs;
  const std::stop_callback on_signal(stop, [&] { stop_taking.request_stop(); });

  Client client(complete_login(settings.login), end_running_jobs.get_token());
  RemoteJobStore jobs(client);
  Broker broker{settings.queue};
  retry_until_stopped([&] { broker.stream = jobs.stream(); }, stop_taking.get_token());
  const base::TempDir temp;
  engine::Engine engine(settings.workers.engine_options(temp.path(), end_running_jobs.get_token()));
  PackCache packs(temp.path() / "packs", [&](const std::string& hash, const fs::path& file) {
    retry_until_stopped([&] { jobs.save_pack(hash, file); }, end_running_jobs.get_token());
  });
  log_info("started",
           {{"server", client.server()}, {"stream", broker.stream}, {"sandbox", engine.sandbox_tier()}});
  WorkerPool workers(
      {jobs, engine, packs, end_running_jobs}, engine.jobs(), [&] { return nats_consumer(broker); },
      stop_taking);
  workers.drain(std::chrono::seconds(settings.workers.drain_seconds));
  log_info("stopped");
}

}  // namespace judge::server
