// An oracle as a problem package's validator, for judges that have none built in.
#pragma once

#include <memory>
#include <string_view>

#include "oracles/oracle.hpp"

namespace oracles::kattis {

using MakeOracle = std::unique_ptr<Oracle> (*)(std::string_view input);

// The whole of main(). Called as `INPUT ANSWER FEEDBACK_DIR/ [scored]` it is the interactive output
// validator, and reports reduced marks only if `scored`, as the format forbids a score elsewhere. Called
// without those arguments it is the input validator.
int validate(MakeOracle make, int argc, char** argv);

}  // namespace oracles::kattis
