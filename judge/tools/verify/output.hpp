// A verification for a person at a terminal.
#pragma once

#include "judge/tools/verify/verify.hpp"

namespace judge::tools {

// To stdout: a table of the examples, then the warnings and faults.
void print_verification(const Verification& verification);

}  // namespace judge::tools
