// Runs some of a suite's cases in order, and gives each its verdict. When a case ends the session, by a crash
// or a broken limit, a new session runs the rest.
#pragma once

#include <map>

#include "judge/engine/suite/session.hpp"
#include "judge/model/result/result.hpp"

namespace judge::engine {

struct CaseResult {
  model::SuiteCase which;
  model::TestResult result;  // without a name; its hint is what a student may know of a failed import
};

struct SuiteResults {
  std::vector<CaseResult> cases;
  Words operators;  // as in UnitSuite
};

// The results of the plan's cases, or with `runs_the_others` of those that were found. As for other tests, a
// failure that may be the machine's doing is run again. Throws as run_session does, and Interrupted once
// `abandoned`.
SuiteResults run_cases(Slots& slots, const BuiltSuite& built, SessionPlan plan,
                       const std::function<bool()>& abandoned = {});

}  // namespace judge::engine
