// A submission's tests on a pack without a suite. Each is one trial.
#pragma once

#include "judge/engine/built_tests.hpp"

namespace judge::engine {

// Builds a submission with the libraries and the build tool that the pack names. Throws CompileError or
// PackError.
Executable build_submission(Resources& resources, const model::Pack& pack, Program program);

// Also builds the pack's validators, at the same time if there are several `threads`. Throws as above.
std::unique_ptr<BuiltTests> build_trial_tests(const TestSetup& setup, const Program& program, int threads,
                                              bool whole_dialogues);

}  // namespace judge::engine
