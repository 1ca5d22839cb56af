// Finds a suite's cases by running it on the pack's solution. For a pack with a suite, this is `judge
// generate`.
#pragma once

#include "judge/engine/engine.hpp"

namespace judge::tools {

struct CaseListing {
  std::vector<model::SuiteCase> cases;  // also those that the solution fails
  Words operators;
  Words skipped;   // the names of the cases that are left out
  Words failures;  // a paragraph for each case that the solution fails
  Seconds slowest{};

  std::string file_text(const model::Pack& pack) const;
};

// The solution is the first example in submissions/accepted. Throws PackError if there is none, if it cannot
// be built with the suite, or if no case is found.
CaseListing list_cases(engine::Engine& engine, const model::Pack& pack);

// The text of the error for a listing that has failures.
std::string describe_failures(const CaseListing& listing);

// "3 cases are skipped, and so left out: ...", or nothing.
std::string describe_skipped(const CaseListing& listing);

}  // namespace judge::tools
