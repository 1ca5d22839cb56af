#include "judge/engine/suite/suite_tests.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "judge/base/digest.hpp"
#include "judge/base/words.hpp"
#include "judge/engine/suite/suite_run.hpp"
#include "judge/model/error.hpp"

namespace judge::engine {
namespace {

class SuiteTests : public BuiltTests {
 public:
  SuiteTests(const TestSetup& setup, const Program& program)
      : setup_(setup),
        pack_(setup.pack),
        suite_(*model::suite_of(pack_.checking)),
        batches_(batch_keys(pack_)) {
    // Open cases are built first, because all the compiler's messages on them can be shown.
    for (const bool secret : {false, true}) {
      for (const model::TestCase& test : pack_.tests) {
        const model::SuiteFiles* files = files_for(test);
        if (test.secret == secret && (test.checks_memory || !setup.checks_memory) && !builds_.contains(files))
          builds_.emplace(files, build_suite(setup.resources, {pack_, suite_, *files, program}));
      }
    }
  }

  std::string compiler_output() const override { return builds_.begin()->second.compiler_output; }
  model::TestResult run(std::size_t test, const std::function<bool()>& abandoned) override;
  model::TestResult result_of(std::size_t test, model::TestResult ran) const override;

 private:
  const model::SuiteFiles* files_for(const model::TestCase& test) const {
    const bool needs_all = test.secret || suite_.for_open_cases->digest == suite_.whole->digest;
    return (needs_all ? suite_.whole : suite_.for_open_cases).get();
  }

  TestSetup setup_;
  const model::Pack& pack_;
  const model::UnitSuite& suite_;
  Words batches_;
  std::map<const model::SuiteFiles*, BuiltSuite> builds_;
  mutable std::mutex mutex_;
  std::map<std::size_t, model::TestResult> results_;
};

model::TestResult SuiteTests::run(std::size_t test, const std::function<bool()>& abandoned) {
  SessionPlan plan{.time_limit = setup_.time_limit, .checks_memory = setup_.checks_memory};
  std::map<std::string, std::size_t> tests;
  for (std::size_t i = 0; i < batches_.size(); ++i) {
    if (batches_[i] == batches_[test])
      tests[plan.cases.emplace_back(suite_.cases[*pack_.tests[i].suite_case]).id] = i;
  }
  std::vector<CaseResult> results =
      run_cases(setup_.resources.slots(), builds_.at(files_for(pack_.tests[test])), std::move(plan),
                abandoned)
          .cases;
  const std::lock_guard lock(mutex_);
  for (CaseResult& one : results) results_[tests.at(one.which.id)] = std::move(one.result);
  return {};
}

model::TestResult SuiteTests::result_of(std::size_t test, model::TestResult /*ran*/) const {
  const std::lock_guard lock(mutex_);
  model::TestResult result = results_.at(test);
  const std::string& name = suite_.cases[*pack_.tests[test].suite_case].name;
  if (suite_.cases_are_stale && std::ranges::count(result.flags, "case_not_found", &model::Flag::rule) > 0)
    throw model::PackError(fmt::format("{}: the case {} was not found, and {}", pack_.root.string(), name,
                                       pack_.data_warnings[0]));
  result.secret = pack_.tests[test].secret;
  if (!result.secret) result.hint.clear();
  if (result.secret && !result.hint.empty()) result.message = "The submission cannot be imported.";
  if (result.verdict == model::Verdict::AC)
    result.stderr_text.resize(std::min<std::size_t>(result.stderr_text.size(), 1024));
  if (result.verdict != model::Verdict::AC && name.ends_with(']') && !pack_.tests[test].name.ends_with(name))
    result.judge_message = "The case is " + name;
  return result;
}

}  // namespace

Words batch_keys(const model::Pack& pack) {
  const model::UnitSuite& suite = *model::suite_of(pack.checking);
  const auto batch_of = [](const model::TestCase& test) {
    return test.checks_memory ? test.name : test.name.substr(0, test.name.rfind('/'));
  };
  Files members;
  for (const model::TestCase& test : pack.tests)
    members[batch_of(test)] += suite.cases[*test.suite_case].id + "\n";
  for (auto& [batch, ids] : members) ids = base::digest({batch, ids});
  Words keys;
  for (const model::TestCase& test : pack.tests) keys.push_back(members.at(batch_of(test)));
  return keys;
}

std::unique_ptr<BuiltTests> build_suite_tests(const TestSetup& setup, const Program& program) {
  return std::make_unique<SuiteTests>(setup, program);
}

void require_importable(const model::Result& result) {
  const auto is_import_error = [](const model::TestResult& test) {
    return test.reason == model::JudgeReason::import_error;
  };
  if (result.tests.empty() || !std::ranges::all_of(result.tests, is_import_error)) return;
  const model::TestResult& first = result.tests[0];
  const std::string shown = first.secret ? first.hint : first.message;
  const std::string last_line = shown.substr(shown.rfind('\n') + 1);
  throw CompileError(
      model::JudgeReason::compile_error,
      shown.empty() ? "It fails as the secret tests are loaded, in a call that they make before their cases."
                    : "It cannot be imported: " + last_line,
      shown, shown.empty() ? first.message : "");
}

}  // namespace judge::engine
