// `judge worker`: takes jobs from NATS, and everything else from the daemon.
#include "judge/cli/interrupt.hpp"
#include "judge/cli/server_commands.hpp"
#include "judge/server/broker/broker.hpp"
#include "judge/server/client/login.hpp"
#include "judge/server/log.hpp"
#include "judge/server/work/remote_job_store.hpp"
#include "judge/server/work/worker_pool.hpp"

namespace judge::server {
namespace {

struct WorkerSettings {
  Login login;
  std::string queue;
  CrewSettings crew;
};

int work_remotely(const WorkerSettings& settings) {
  check_broker_url(settings.queue);
  const InterruptWatch interrupt;
  std::stop_source leave;
  std::stop_source abandon;
  const std::stop_callback on_signal(interrupt.token(), [&] { leave.request_stop(); });

  Client client(complete_login(settings.login), abandon.get_token());
  RemoteOffice office(client);
  Broker broker{settings.queue};
  insist([&] { broker.stream = office.stream(); }, leave.get_token());
  const TempDir packs;
  Engine engine(engine_options(settings.crew, packs.path(), abandon.get_token()));
  Shelf shelf(packs.path() / "packs", [&](const std::string& hash) {
    std::string archive;
    insist([&] { archive = office.pack_archive(hash); }, abandon.get_token());
    return archive;
  });
  log_info("started",
           {{"server", client.server()}, {"stream", broker.stream}, {"sandbox", prove_sandbox(engine)}});
  Crew crew({office, engine, shelf, abandon}, engine.jobs(), [&] { return broker_tickets(broker); }, leave);
  crew.drain(std::chrono::seconds(settings.crew.drain_seconds));
  log_info("stopped");
  return 0;
}

}  // namespace

Command worker_command() {
  const auto own = std::make_shared<WorkerSettings>();
  const std::vector<Option> queue{
      {"--queue", "URL", "The NATS server that the daemon uses", &own->queue, true}};
  return {.name = kWorker.name,
          .summary = kWorker.text,
          .footer =
              "Example: judge worker --server https://judge.example.edu --queue nats://10.0.0.5:4222\n"
              "Its token comes from: judge user add worker01 --role worker --data DIR",
          .options = queue + login_options(own->login) + crew_options(own->crew),
          .action = [own] { return work_remotely(*own); }};
}

}  // namespace judge::server
