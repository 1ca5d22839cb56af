#include "judge/cli/server_commands.hpp"

int main(int argc, char** argv) {
  using namespace judge::cli;
  const Command program{.name = "judge",
                        .summary = "The daemon, its workers and its clients.",
                        .subcommands = {serve_command(), submit_command(), admin_command(), user_command(),
                                        worker_command(), backup_command()}};
  return run_command_line(program, argc, argv);
}
