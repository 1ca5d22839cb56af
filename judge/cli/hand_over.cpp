// The daemon and its clients are a second program, judge-server, so that `judge` builds and
// starts without their libraries.
#include <fmt/format.h>
#include <unistd.h>

#include <cstring>

#include "judge/base/error.hpp"
#include "judge/base/places.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/server_summaries.hpp"

namespace judge::cli {
namespace {

[[noreturn]] void run_server_program(char** argv) {
  const fs::path server = base::helper_path("judge-server");
  ::execv(server.c_str(), argv);
  throw base::HostError(
      fmt::format("cannot run {}: {}; `./dev build` builds it", server.string(), std::strerror(errno)));
}

}  // namespace

int run_with_server_commands(Command program, int argc, char** argv) {
  for (const Summary& summary : kSummaries) {
    if (argc > 1 && std::strcmp(argv[1], summary.name) == 0) {
      // Pass an argc of 1, so that nothing is parsed here and every argument, even
      // --help, goes to judge-server.
      return run_command_line({.name = program.name, .action = [argv]() -> int { run_server_program(argv); }},
                              1, argv);
    }
    program.subcommands.push_back({.name = summary.name, .summary = summary.text});
  }
  return run_command_line(program, argc, argv);
}

}  // namespace judge::cli
