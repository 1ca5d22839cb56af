// The man page and the shell completions, made from the same data as --help, so that they cannot drift from
// it.
#pragma once

#include <string>
#include <string_view>

#include "judge/cli/command.hpp"

namespace judge::cli {

// The part of a manual that covers the program's commands. `kind` is "man" or "completions"; the frames that
// the parts go in are in packaging/. Commands that another program runs are left to it.
std::string manual_part(const Command& program, std::string_view kind);

}  // namespace judge::cli
