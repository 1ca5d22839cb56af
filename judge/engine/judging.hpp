// One submission's way from its files to its result.
#pragma once

#include "judge/engine/engine.hpp"
#include "judge/engine/resources.hpp"

namespace judge {

// Fills in `result` as far as it gets. Throws PackError or HostError.
void judge_program(Workshop& workshop, const Pack& pack, const PreparedSubmission& prepared,
                   const JudgeOptions& options, Result& result);

// A hash of a test's data and settings, but not of its name.
std::string test_fingerprint(Workshop& workshop, const Pack& pack, const TestCase& test);

// A hash of whatever decides whether an output is right.
std::string oracle_fingerprint(Workshop& workshop, const Pack& pack);

}  // namespace judge
