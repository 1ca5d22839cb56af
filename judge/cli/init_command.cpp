
#include <algorithm>
#include <memory>

#include "judge/base/error.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/init_options.hpp"
#include "judge/tools/authoring/starter.hpp"

namespace judge::cli {

Command init_command() {
  struct Flags {
    tools::StarterRequest request;
    std::string server;
    std::string token;
  };
  const auto flags = std::make_shared<Flags>();
  return init_command_with(flags->request, flags->server, flags->token, [flags] {
    if (!flags->token.empty()) throw base::UserError("--token goes with --server URL");
    tools::start_submission(flags->request);
    return 0;
  });
}

}  // namespace judge::cli
