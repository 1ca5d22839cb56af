#include "judge/tools/verify/suite_checks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/words.hpp"
#include "judge/model/error.hpp"
#include "judge/tools/generate/case_listing.hpp"

namespace judge::tools {
namespace {

Words names_not_in(const std::vector<model::SuiteCase>& cases, const std::vector<model::SuiteCase>& others) {
  Words names;
  for (const model::SuiteCase& one : cases) {
    if (std::ranges::count(others, one.id, &model::SuiteCase::id) == 0) names.push_back(one.name);
  }
  return names;
}

void compare_cases(const model::UnitSuite& suite, const CaseListing& listing, Verification& verification) {
  if (const Words added = names_not_in(listing.cases, suite.cases); !added.empty())
    verification.errors.push_back(
        fmt::format("{} lacks {}; run `judge generate`", model::kCasesFile, base::first_few(added)));
  if (const Words gone = names_not_in(suite.cases, listing.cases); !gone.empty()) {
    verification.errors.push_back(
        fmt::format("the suite no longer runs {}; run `judge generate`. If you have not changed it, it names "
                    "its cases differently in each run",
                    base::first_few(gone)));
  }
}

}  // namespace

void check_suite(engine::Engine& engine, const model::Pack& pack, Verification& verification) {
  const model::UnitSuite& suite = *model::suite_of(pack.checking);
  if (suite.same_process) {
    verification.warnings.emplace_back(
        "with same_process, a submission runs inside the suite's process. It can read the suite's files and "
        "expected "
        "values, patch pytest, unittest or the tests, and pass a comparison with an object that is equal to "
        "anything. "
        "Its own conftest.py or an early exit still earns nothing");
  }
  const bool has_open_cases = !std::ranges::all_of(pack.tests, &model::TestCase::secret);
  if (has_open_cases && suite.is_linked() && !suite.for_open_cases->with_secrets.empty()) {
    verification.warnings.push_back(
        fmt::format("cases whose feedback students see are built with secret ones, in {}, so a submission "
                    "could print the secret "
                    "ones' values. Keep the two kinds in separate files",
                    base::first_few(suite.for_open_cases->with_secrets)));
  }
  if (pack.samples_only) return;
  try {
    compare_cases(suite, list_cases(engine, pack), verification);
  } catch (const model::PackError& error) {
    verification.errors.emplace_back(error.what());
  }
}

}  // namespace judge::tools
