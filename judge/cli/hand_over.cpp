// The daemon and its clients are a second program, judge-server, so that `judge` builds and
// starts without their libraries.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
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
  const Words words(argv + 1, argv + argc);
  const auto names_a_server = [](const std::string& word) {
    return word == "--server" || word.starts_with("--server=");
  };
  const bool fetches_handout = argc > 1 && words[0] == "init" && std::ranges::any_of(words, names_a_server);
  for (const Summary& summary : kSummaries) {
    if (fetches_handout || (argc > 1 && words[0] == summary.name)) {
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
