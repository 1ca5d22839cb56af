// Walks a pack's groups in order and folds their tests into a score. It asks for each test's result only if
// that can still matter, so which tests are listed never depends on how many ran at once.
#pragma once

#include <functional>

#include "judge/model/pack/pack.hpp"
#include "judge/model/result/result.hpp"

namespace judge {

struct Grade {
  Verdict verdict = Verdict::AC;
  double score = 0;
};

struct Scoring {
  std::function<TestResult(std::size_t test)> run;  // called with rising numbers
  std::function<Grade(const std::vector<Grade>& grades, const Words& flags)> custom_grader;
  bool run_all = false;
};

// Fills in the result's verdict, reason, message, scores, groups and tests, and adds the tests' flags.
// Throws PackError where a validator's score breaks the format's rules.
void score_tests(const Pack& pack, const Scoring& scoring, Result& result);

// The same for a submission that ran no test, and whose verdict is already set.
void score_nothing(const Pack& pack, Result& result);

// The result for files that cannot be taken for a program, where that must be a grade and not a usage error.
inline constexpr std::string_view kUnreadable = "unreadable_submission";
Result unreadable_submission(const Pack& pack, std::string cause);

}  // namespace judge
