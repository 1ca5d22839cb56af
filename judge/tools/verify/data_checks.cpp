#include "judge/tools/verify/data_checks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/parallel.hpp"
#include "judge/engine/resources.hpp"
#include "judge/engine/trial/trial.hpp"
#include "judge/tools/input_check.hpp"

namespace judge::tools {
namespace {

void check_outputs(engine::Engine& engine, const model::Pack& pack, Words& errors) {
  const engine::TrialPlan plan{pack, {}, engine.resources().build_validators(pack)};
  if (model::is_interactive(pack.checking) || pack.limits.passes > 1) return;
  for (const model::TestCase& test : pack.validator_tests) {
    const fs::path output = fs::path(test.input).replace_extension(".out");
    if (test.name.starts_with("invalid_input/") || !fs::exists(output) || test.answer.empty()) continue;
    const model::Verdict expected =
        test.name.starts_with("valid_output/") ? model::Verdict::AC : model::Verdict::WA;
    const model::TestResult result = engine::check_output(engine.resources().slots(), plan, test, output);
    if (result.verdict == expected) continue;
    errors.push_back(fmt::format("{}: should be {}, but is {}. {}", output.string(),
                                 model::verdict_code(expected), model::verdict_code(result.verdict),
                                 result.message));
  }
}

}  // namespace

void check_data(engine::Engine& engine, const model::Pack& pack, Verification& verification) {
  const InputCheck check(engine, pack);
  std::ranges::copy(check.errors(), std::back_inserter(verification.errors));
  std::ranges::copy(check.warnings(), std::back_inserter(verification.warnings));
  std::vector<model::TestCase> tests = pack.tests;
  tests.insert(tests.end(), pack.validator_tests.begin(), pack.validator_tests.end());
  Words complaints(tests.size());
  base::for_each_parallel(tests.size(), engine.jobs(), [&](std::size_t i) {
    if (!tests[i].is_static) complaints[i] = check.cached_complaint_about(tests[i], tests[i].input);
    if (!tests[i].name.starts_with("invalid_input/")) return;
    const bool slipped_through = complaints[i].empty() && check.is_whole();
    complaints[i] =
        slipped_through ? tests[i].input.string() + ": every input validator accepts this invalid input" : "";
  });
  std::erase(complaints, "");
  std::ranges::move(complaints, std::back_inserter(verification.errors));
  check_outputs(engine, pack, verification.errors);
}

}  // namespace judge::tools
