// Checks a pack's test data with its own validators, and its validators with the data made to test them.
#pragma once

#include "judge/tools/verify/verify.hpp"

namespace judge::tools {

// Adds to the verification's errors and warnings.
void check_data(engine::Engine& engine, const model::Pack& pack, Verification& verification);

}  // namespace judge::tools
