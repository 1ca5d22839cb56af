// The commands of `judge`, one file each.
#pragma once

#include "judge/command/command.hpp"

namespace judge {

Command maze_command();
Command play_command();

}  // namespace judge
