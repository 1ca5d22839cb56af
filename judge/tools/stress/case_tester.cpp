#include "judge/tools/stress/case_tester.hpp"

#include <fmt/format.h>

#include <mutex>

#include "judge/base/digest.hpp"
#include "judge/base/parallel.hpp"
#include "judge/base/words.hpp"
#include "judge/model/error.hpp"
#include "judge/tools/generate/generators.hpp"
#include "judge/tools/own_cases.hpp"

namespace judge::tools {
namespace {

// A handout's solution may be a slow one. A case that takes it this many time limits is passed over.
constexpr double kSolutionTimeLimits = 2;

std::string key_of(const StressCase& one) {
  return base::digest_files(one.files) +
         (one.rule != nullptr ? fs::path(one.rule->name).parent_path().string() : "");
}

std::string name_of(const StressCase& one) {
  return one.rule != nullptr ? fmt::format("the input of `{}`", one.command.text_for(one.seed)) : "a case";
}

}  // namespace

CaseTester::CaseTester(engine::Engine& engine, const engine::TrialPlan& plan, model::CaseSettings* settings)
    : engine_(engine),
      plan_(plan),
      settings_(settings),
      check_(engine, plan.pack),
      solutions_(engine, plan.pack, plan.time_limit * kSolutionTimeLimits) {
  if (!check_.errors().empty()) throw model::PackError(check_.errors()[0]);
}

void CaseTester::count_unusable(const std::string& complaint) {
  if (unusable_++ == 0) first_complaint_ = base::trim(complaint);
}

model::TestCase CaseTester::written(const StressCase& one, const fs::path& folder) const {
  for (const auto& [ending, text] : one.files) base::write_file(case_file(folder, ending), text);
  model::TestCase test = one.rule != nullptr ? settings_->of(one.rule->name, folder)
                                             : model::TestCase{.input = case_file(folder, ".in")};
  test.name = "input/case.in";
  test.secret = true;  // so that no dialogue is kept of the many that pass
  test.hint.clear();
  return test;
}

std::optional<model::TestCase> CaseTester::answered(const StressCase& one, const fs::path& folder) {
  model::TestCase test = written(one, folder);
  if (!test.answer.empty() || !has_printed_answers(plan_.pack)) return test;
  const Solution* solution = solutions_.find(one.rule->solution);
  if (solution == nullptr) {
    if (!needs_answers_.get("", [&] { return needs_answers(engine_, plan_.pack, test); })) return test;
    throw base::UserError(fmt::format(
        "{} has no accepted solution, so nothing can tell a right output from a wrong one. "
        "{}",
        plan_.pack.name,
        plan_.pack.samples_only ? "An instructor adds one to a handout with `judge export --solution`"
                                : "Put one in submissions/accepted"));
  }
  test.answer = case_file(folder, ".ans");
  const std::string complaint = solution->answer(engine_.resources().slots(), test, test.answer);
  if (complaint.empty()) return test;
  count_unusable(fmt::format("on {}, {}", name_of(one), complaint));
  return std::nullopt;
}

const std::string& CaseTester::complaint_about(const StressCase& one) {
  return complaints_.get(key_of(one), [&] {
    const base::TempDir temp;
    return check_.complaint_about(written(one, temp.path()), name_of(one));
  });
}

bool CaseTester::is_valid(const StressCase& one) { return complaint_about(one).empty(); }

std::string CaseTester::doubt_about_failure(const StressCase& one, const model::TestCase& test,
                                            const std::function<bool()>& abandoned) {
  if (!is_valid(one)) return complaint_about(one);
  const Solution* solution = plan_.validators.empty() ? nullptr : solutions_.find(one.rule->solution);
  if (solution == nullptr) return {};
  const model::TestResult result =
      engine::run_trial(engine_.resources().slots(), solution->plan, test, abandoned);
  if (result.verdict == model::Verdict::AC) return {};
  return fmt::format("on {}, the solution {} gets {}. {}", name_of(one), solution->path,
                     model::verdict_code(result.verdict), result.message);
}

// Most cases pass, so a generator's are validated only once they fail. Most cuts are invalid, so that comes
// first.
std::shared_ptr<model::TestResult> CaseTester::try_case(const StressCase& one,
                                                        const std::function<bool()>& abandoned) {
  if (one.is_cut && !is_valid(one)) return nullptr;
  const base::TempDir temp;
  const std::optional<model::TestCase> test = answered(one, temp.path());
  if (!test) return nullptr;
  model::TestResult result = engine::run_trial(engine_.resources().slots(), plan_, *test, abandoned);
  if (result.verdict == model::Verdict::AC) return ++usable_, nullptr;
  const bool is_as_stated = one.rule == nullptr || (!one.is_cut && one.command == *one.rule->command);
  if (result.verdict == model::Verdict::JE && is_as_stated && is_valid(one)) {
    throw model::PackError(
        fmt::format("{} That was {}.\n{}", result.message, name_of(one), result.judge_message));
  }
  const std::string doubt =
      result.verdict == model::Verdict::JE ? result.message : doubt_about_failure(one, *test, abandoned);
  if (!doubt.empty()) return count_unusable(doubt), nullptr;
  ++usable_;
  return std::make_shared<model::TestResult>(std::move(result));
}

std::optional<Failure> CaseTester::first_failure(std::size_t count, const CaseList& cases,
                                                 std::optional<model::Verdict> verdict,
                                                 const std::function<bool()>& is_over) {
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> end = count;  // falls to the number of the first failure
  std::mutex mutex;
  std::optional<Failure> first;
  const auto try_number = [&](std::size_t number) {
    std::optional<StressCase> one = cases(number);
    if (!one) return;
    ++repeats_;
    const auto& result = failures_.get(key_of(*one), [&] {
      repeats_ = 0;
      return try_case(*one, [&] { return number >= end; });
    });
    const std::lock_guard lock(mutex);
    if (!result || number >= end || result->verdict != verdict.value_or(result->verdict)) return;
    end = number;
    first = {number, *std::move(one), *result};
  };
  base::for_each_parallel(std::min<std::size_t>(engine_.jobs(), count), engine_.jobs(), [&](std::size_t) {
    try {
      for (std::size_t number = 0; !is_over() && (number = next++) < end;) try_number(number);
    } catch (const base::Interrupted&) {
      engine_.resources().slots().check_stop();  // otherwise only this case was given up
    } catch (...) {
      end = 0;
      throw;
    }
  });
  return first;
}

}  // namespace judge::tools
