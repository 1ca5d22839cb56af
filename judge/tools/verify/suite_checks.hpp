// Checks a pack's suite of unit tests, as check_data does another pack's test data.
#pragma once

#include "judge/tools/verify/verify.hpp"

namespace judge::tools {

// Adds an error if the pack's list of cases is not what the suite has, and a warning for each way in which
// the pack's choices leave the suite less protected than it could be.
void check_suite(engine::Engine& engine, const model::Pack& pack, Verification& verification);

}  // namespace judge::tools
