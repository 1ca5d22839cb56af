// Tries a program on cases, several at a time, and finds the first that it fails.
#pragma once

#include <atomic>

#include "judge/model/generators/case_settings.hpp"
#include "judge/tools/generate/solutions.hpp"
#include "judge/tools/input_check.hpp"

namespace judge::tools {

struct StressCase {
  const std::string& input() const { return files.at(".in"); }

  Files files;                            // by ending: the input, and whatever else its generator wrote
  const model::CaseRule* rule = nullptr;  // whose settings it has; null for a built-in oracle's
  model::GeneratorCommand command;        // the rule's, perhaps with lower numbers
  std::uint32_t seed = 0;
  bool is_cut = false;  // it is no longer as the command made it
};

struct Failure {
  std::size_t number = 0;
  StressCase found;
  model::TestResult result;
};

// Cases by number. A number may have none.
using CaseList = std::function<std::optional<StressCase>(std::size_t number)>;

// A case counts as failed only if the input validators accept it, and the pack's solution, if there is one,
// passes it. Other cases are unusable. Equal cases are tried once. Thread-safe.
class CaseTester {
 public:
  // `settings` is null for a built-in oracle's cases. All must outlive the tester. Throws PackError.
  CaseTester(engine::Engine& engine, const engine::TrialPlan& plan, model::CaseSettings* settings);

  // The failure with the lowest number below `count`, so the same one however the threads happen to run. With
  // a `verdict`, no other counts. No case is begun once `is_over` returns true.
  std::optional<Failure> first_failure(std::size_t count, const CaseList& cases,
                                       std::optional<model::Verdict> verdict,
                                       const std::function<bool()>& is_over);

  bool is_valid(const StressCase& one);

  // The case as a test, with its files and its answer in `folder`. Nothing if the solution fails on it.
  std::optional<model::TestCase> answered(const StressCase& one, const fs::path& folder);

  // Records a case that could not be made or used. The first complaint is kept.
  void count_unusable(const std::string& complaint);

  const InputCheck& input_check() const { return check_; }
  std::size_t usable() const { return usable_; }
  std::size_t unusable() const { return unusable_; }
  std::size_t repeats_in_a_row() const { return repeats_; }
  const std::string& first_complaint() const { return first_complaint_; }

 private:
  model::TestCase written(const StressCase& one, const fs::path& folder) const;
  const std::string& complaint_about(const StressCase& one);
  std::shared_ptr<model::TestResult> try_case(const StressCase& one, const std::function<bool()>& abandoned);
  std::string doubt_about_failure(const StressCase& one, const model::TestCase& test,
                                  const std::function<bool()>& abandoned);

  engine::Engine& engine_;
  const engine::TrialPlan& plan_;
  model::CaseSettings* settings_;
  InputCheck check_;
  Solutions solutions_;
  base::Memo<bool> needs_answers_;
  base::Memo<std::string> complaints_;
  base::Memo<std::shared_ptr<model::TestResult>> failures_;  // null for a case that did not fail
  std::atomic<std::size_t> usable_ = 0;
  std::atomic<std::size_t> unusable_ = 0;
  std::atomic<std::size_t> repeats_ = 0;
  std::string first_complaint_;
};

}  // namespace judge::tools
