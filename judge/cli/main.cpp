#include "judge/cli/commands.hpp"

int main(int argc, char** argv) {
  const judge::Command program{
      .name = "judge",
      .summary = "Grades programs against problem packs, in a sandbox.",
      .footer =
          "Exit status: 0 accepted, 1 not accepted, 2 bad usage or input, 3 the judge or the pack failed.",
      .subcommands = {judge::run_command(), judge::grade_command(), judge::merge_command(),
                      judge::init_command(), judge::problems_command(), judge::verify_command(),
                      judge::doctor_command(), judge::cache_command(), judge::new_command(),
                      judge::export_command(), judge::maze_command(), judge::play_command(),
                      judge::similar_command()}};
  return judge::run_with_server_commands(program, argc, argv);
}
