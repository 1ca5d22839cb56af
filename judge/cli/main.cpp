#include "judge/cli/commands.hpp"

int main(int argc, char** argv) {
  using namespace judge::cli;
  const Command program{
      .name = "judge",
      .summary = "Grades programs against problem packs, in a sandbox.",
      .footer =
          "Exit status: 0 accepted, 1 not accepted, 2 bad usage or input, 3 the judge or the pack failed.",
      .subcommands = {run_command(), stress_command(), grade_command(), merge_command(), init_command(),
                      problems_command(), verify_command(), generate_command(), doctor_command(),
                      cache_command(), new_command(), export_command(), maze_command(), play_command(),
                      similar_command()}};
  return run_with_server_commands(program, argc, argv);
}
