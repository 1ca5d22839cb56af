#include "judge/tools/verify/data_checks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.hpp"
#include "judge/base/parallel.hpp"
#include "judge/base/words.hpp"
#include "judge/engine/build/toolchain.hpp"
#include "judge/engine/examples.hpp"
#include "judge/engine/resources.hpp"
#include "judge/engine/trial/trial.hpp"
#include "judge/engine/trial/validator.hpp"
#include "judge/model/error.hpp"
#include "judge/model/pack/selection.hpp"

namespace judge {
namespace {

class InputCheck {
 public:
  InputCheck(Engine& engine, const Pack& pack, Verification& verification)
      : workshop_(engine.workshop()), pack_(pack) {
    Words& warnings = verification.warnings;
    for (const fs::path& path : pack.input_validators) {
      std::string skipped = "its language is not one that this judge knows";
      try {
        if (is_known_program(path, engine.languages())) {
          validators_.emplace_back(path, workshop_.build_pack_program(pack, path));
          continue;
        }
      } catch (const MissingToolchain& error) {
        skipped = error.what();
      } catch (const PackError& error) {
        verification.errors.emplace_back(error.what());
        continue;
      }
      warnings.push_back(
          fmt::format("skipped the input validator {}: {}", path.filename().string(), skipped));
    }
    if (pack.input_validators.empty() && oracle_of(pack.checking) == nullptr)
      warnings.emplace_back("there is no input validator");
  }

  bool is_whole() const {
    return validators_.size() == pack_.input_validators.size() && !validators_.empty();
  }

  // Why the input is not valid, or nothing.
  std::string complaint_about(const TestCase& test) {
    if (std::string complaint = oracle_complaint(pack_.checking, test.input); !complaint.empty())
      return complaint;
    for (const auto& [path, validator] : validators_) {
      const Words arguments = arguments_for(test, path);
      const std::string key =
          fmt::format("{} {} {}", path.string(), workshop_.fingerprint(test.input), join(arguments, " "));
      const std::string& complaint = complaints_.get(key, [&] { return run(validator, test, arguments); });
      if (!complaint.empty())
        return fmt::format("{}: the input validator {} {}", test.input.string(), path.filename().string(),
                           complaint);
    }
    return {};
  }

 private:
  static Words arguments_for(const TestCase& test, const fs::path& validator) {
    Words arguments;
    for (const auto& [name, words] : test.input_validator_arguments) {
      if (name.empty() || name == validator.stem() || name == validator.filename()) arguments = words;
    }
    arguments.insert(arguments.end(), test.arguments.begin(), test.arguments.end());
    return arguments;
  }

  std::string run(const Executable& validator, const TestCase& test, const Words& arguments) const {
    sandbox::Job job = pack_program_job(pack_, validator, arguments);
    job.inputs.push_back({"stdin", test.input, sandbox::Input::Placement::piped});
    if (!test.files.empty()) job.inputs.push_back({"files", test.files, sandbox::Input::Placement::copied});
    std::string printed;
    const sandbox::Outcome outcome = Lease(workshop_.slots()).run(job, [&](std::string_view piece) {
      if (printed.size() < 1000) printed += piece.substr(0, 1000);
    });
    if (outcome.exited_with(kValidatorAccepts)) return {};
    std::string said(trim(printed + outcome.error_text));
    if (said.size() > 400) {
      const std::size_t line = said.find('\n', said.size() - 400);
      said.erase(0, line != std::string::npos ? line : said.size() - 400);
    }
    const bool bom = read_file(test.input, 3) == "\xEF\xBB\xBF";
    return fmt::format("{}, not 42.{} {}", describe_ending(outcome, job.limits),
                       bom ? " The file starts with a BOM; save it without." : "", trim(said));
  }

  Workshop& workshop_;
  const Pack& pack_;
  std::vector<std::pair<fs::path, Executable>> validators_;
  Memo<std::string> complaints_;
};

void check_outputs(Engine& engine, const Pack& pack, Words& errors) {
  TrialPlan plan{pack};
  for (const fs::path& path : programs_of(pack.checking))
    plan.validators.push_back(engine.workshop().build_pack_program(pack, path));
  if (is_interactive(pack.checking) || pack.limits.passes > 1) return;
  for (const TestCase& test : pack.validator_tests) {
    const fs::path output = fs::path(test.input).replace_extension(".out");
    if (test.name.starts_with("invalid_input/") || !fs::exists(output) || test.answer.empty()) continue;
    const Verdict expected = test.name.starts_with("valid_output/") ? Verdict::AC : Verdict::WA;
    const TestResult result = check_output(engine.workshop().slots(), plan, test, output);
    if (result.verdict == expected) continue;
    errors.push_back(fmt::format("{}: should be {}, but is {}. {}", output.string(), verdict_code(expected),
                                 verdict_code(result.verdict), result.message));
  }
}

}  // namespace

void check_data(Engine& engine, const Pack& pack, Verification& verification) {
  InputCheck check(engine, pack, verification);
  std::vector<TestCase> tests = pack.tests;
  tests.insert(tests.end(), pack.validator_tests.begin(), pack.validator_tests.end());
  Words complaints(tests.size());
  for_each_parallel(tests.size(), engine.jobs(), [&](std::size_t i) {
    if (!tests[i].is_static) complaints[i] = check.complaint_about(tests[i]);
    if (!tests[i].name.starts_with("invalid_input/")) return;
    const bool slipped_through = complaints[i].empty() && check.is_whole();
    complaints[i] =
        slipped_through ? tests[i].input.string() + ": every input validator accepts this invalid input" : "";
  });
  std::erase(complaints, "");
  std::ranges::move(complaints, std::back_inserter(verification.errors));
  check_outputs(engine, pack, verification.errors);
}

}  // namespace judge
