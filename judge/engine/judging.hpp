// Judges one prepared submission: source rules, build, tests and score.
#pragma once

#include "judge/engine/engine.hpp"
#include "judge/engine/resources.hpp"

namespace judge::engine {

// Fills in `result` as far as it gets. Throws PackError or HostError.
void judge_program(Resources& resources, const model::Pack& pack, const PreparedSubmission& prepared,
                   const JudgeOptions& options, model::Result& result);

// A hash of a test's data and settings, but not of its name.
std::string test_fingerprint(Resources& resources, const model::Pack& pack, const model::TestCase& test);

// A hash of whatever decides whether an output is right.
std::string oracle_fingerprint(Resources& resources, const model::Pack& pack);

}  // namespace judge::engine
