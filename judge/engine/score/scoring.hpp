// Walks a pack's groups in order and folds their tests into a score. It asks for each test's result only if
// that can still matter, so which tests are listed never depends on how many ran at once.
#pragma once

#include <functional>

#include "judge/engine/score/scorer.hpp"
#include "judge/model/pack/pack.hpp"
#include "judge/model/result/result.hpp"

namespace judge::engine {

struct TestRunner {
  std::function<model::TestResult(std::size_t test)> run;  // called in increasing test order
  CustomGrader custom_grader;
  bool run_all = false;
};

// Fills in the result's verdict, reason, message, scores, groups and tests, and adds the tests' flags.
// Throws PackError where a validator's score breaks the format's rules.
void score_tests(const model::Pack& pack, const TestRunner& runner, model::Result& result);

// The same for a submission that ran no test, and whose verdict is already set.
void score_nothing(const model::Pack& pack, model::Result& result);

// The most that a submission can score; none if that is unbounded.
std::optional<double> most_points(const model::Pack& pack);

// The result that a selection of a pack's groups would have given, computed from the whole pack's result.
// None if that needs a test that was not run, or the pack's own grader.
std::optional<model::Result> rescore(const model::Pack& selection, model::Result whole);

// The CE result for files that are not a program, for callers that need a grade and not a usage error.
model::Result unreadable_submission(const model::Pack& pack, std::string cause);

}  // namespace judge::engine
