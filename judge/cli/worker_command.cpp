// `judge worker`.
#include "judge/cli/interrupt.hpp"
#include "judge/cli/server_commands.hpp"
#include "judge/server/broker/broker.hpp"
#include "judge/server/client/login.hpp"
#include "judge/server/log.hpp"
#include "judge/server/work/remote_job_store.hpp"
#include "judge/server/work/worker_pool.hpp"
#include "judge/server/worker.hpp"

namespace judge::server {

Command worker_command() {
  const auto own = std::make_shared<RemoteWorkerSettings>();
  const std::vector<Option> queue{
      {"--queue", "URL", "The NATS server that the daemon uses", &own->queue, true}};
  return {.name = kWorker.name,
          .summary = kWorker.text,
          .footer =
              "Example: judge worker --server https://judge.example.edu --queue nats://10.0.0.5:4222\n"
              "Its token comes from: judge user add worker01 --role worker --data DIR",
          .options = queue + login_options(own->login) + crew_options(own->crew),
          .action = [own] {
            check_crew_settings(own->crew);
            const InterruptWatch interrupt;
            work_remotely(*own, interrupt.token());
            return 0;
          }};
}

}  // namespace judge::server
