#include "judge/server/worker.hpp"

#include "judge/server/broker/broker.hpp"
#include "judge/server/client/login.hpp"
#include "judge/server/log.hpp"
#include "judge/server/work/remote_job_store.hpp"

namespace judge::server {

void work_remotely(const RemoteWorkerSettings& settings, const std::stop_token& stop) {
  check_broker_url(settings.queue);

  std::stop_source leave;
  std::stop_source abandon;
  const std::stop_callback on_signal(stop, [&] { leave.request_stop(); });

  Client client(complete_login(settings.login), abandon.get_token());
  RemoteOffice office(client);
  Broker broker{settings.queue};
  insist([&] { broker.stream = office.stream(); }, leave.get_token());
  const TempDir packs;
  Engine engine(settings.crew.engine_options(packs.path(), abandon.get_token()));
  PackCache shelf(packs.path() / "packs", [&](const std::string& hash) {
    std::string archive;
    insist([&] { archive = office.pack_archive(hash); }, abandon.get_token());
    return archive;
  });
  log_info("started",
           {{"server", client.server()}, {"stream", broker.stream}, {"sandbox", engine.sandbox_tier()}});
  Crew crew({office, engine, shelf, abandon}, engine.jobs(), [&] { return broker_tickets(broker); }, leave);
  crew.drain(std::chrono::seconds(settings.crew.drain_seconds));
  log_info("stopped");
}

}  // namespace judge::server
