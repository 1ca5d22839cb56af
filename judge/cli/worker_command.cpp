// `judge worker`.
#include "judge/cli/interrupt.hpp"
#include "judge/cli/server_commands.hpp"
#include "judge/cli/server_summaries.hpp"
#include "judge/server/worker.hpp"

namespace judge::cli {

Command worker_command() {
  const auto own = std::make_shared<server::RemoteWorkerSettings>();
  const std::vector<Option> queue{
      {"--queue", "URL", "The NATS server that the daemon uses", &own->queue, true}};
  return {.name = kWorker.name,
          .summary = kWorker.text,
          .footer =
              "Example: judge worker --server https://judge.example.edu --queue nats://10.0.0.5:4222\n"
              "Its token comes from: judge user add worker01 --role worker --data DIR",
          .options = queue + login_options(own->login) + worker_options(own->workers),
          .action = [own] {
            check_worker_settings(own->workers);
            const InterruptWatch interrupt;
            server::work_remotely(*own, interrupt.token());
            return 0;
          }};
}

}  // namespace judge::cli
