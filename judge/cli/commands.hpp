// The commands of `judge`, one file each.
#pragma once

#include "judge/cli/command.hpp"

namespace judge::cli {

Command run_command();
Command grade_command();
Command merge_command();
Command init_command();
Command problems_command();
Command verify_command();
Command generate_command();
Command stress_command();
Command doctor_command();
Command cache_command();
Command new_command();
Command export_command();
Command maze_command();
Command play_command();
Command similar_command();

// As run_command_line, with the commands of libexec/judge/judge-server added.
int run_with_server_commands(Command program, int argc, char** argv);

}  // namespace judge::cli
