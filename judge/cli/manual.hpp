// The man page and the shell completions. They are made from the same data as --help, so the three agree.
#pragma once

#include <string>
#include <string_view>

#include "judge/cli/command.hpp"

namespace judge::cli {

// The part of a manual that covers the program's commands. `kind` is "man" or "completions"; the templates
// that the parts go into are in packaging/. Commands that judge-server runs are left for it to describe.
std::string manual_part(const Command& program, std::string_view kind);

}  // namespace judge::cli
