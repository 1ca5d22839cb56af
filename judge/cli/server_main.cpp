#include "judge/cli/server_commands.hpp"

int main(int argc, char** argv) {
  using namespace judge::cli;
  Command program{.name = "judge",
                  .summary = "The daemon, its workers and its clients.",
                  .subcommands = {serve_command(), submit_command(), admin_command(), user_command(),
                                  worker_command(), backup_command()}};
  // Only when it is handed over, as the manual has this command from `judge` already.
  if (argc > 1 && std::string_view(argv[1]) == "init") program.subcommands.push_back(handout_command());
  return run_command_line(program, argc, argv);
}
