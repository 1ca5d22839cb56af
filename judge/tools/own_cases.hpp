// Judging on cases that are not among a pack's tests: a user's own, and those of `judge stress`.
#pragma once

#include "judge/engine/engine.hpp"

namespace judge::tools {

// A time limit cannot be inferred from tests that were never generated, so such a pack is given a loose one,
// and a note that says so.
void assume_time_limit(model::Pack& pack);

// Whether an output cannot be checked without the test's answer. Throws PackError.
bool needs_answers(engine::Engine& engine, const model::Pack& pack, const model::TestCase& unanswered);

// The pack with these files as its only tests. One without an answer gets it from the pack's solution,
// written into `scratch`; if there is no solution, it is unchecked. Throws UserError for a file that cannot
// be a test.
model::Pack with_own_cases(engine::Engine& engine, model::Pack pack, const std::vector<fs::path>& inputs,
                           const fs::path& scratch);

}  // namespace judge::tools
