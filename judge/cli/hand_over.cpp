// The daemon and its clients are a second program, so that `judge` starts, and builds, without their
// libraries.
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
      // With no arguments to parse, so that all of them, --help too, are the other program's.
      return run_command_line({.name = program.name, .action = [argv]() -> int { run_server_program(argv); }},
                              1, argv);
    }
    program.subcommands.push_back({.name = summary.name, .summary = summary.text});
  }
  return run_command_line(program, argc, argv);
}

}  // namespace judge::cli
