#include "judge/tools/verify/data_checks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/parallel.hpp"
#include "judge/base/words.hpp"
#include "judge/engine/build/toolchain.hpp"
#include "judge/engine/resources.hpp"
#include "judge/engine/trial/trial.hpp"
#include "judge/engine/trial/validator.hpp"
#include "judge/model/error.hpp"

namespace judge::tools {
namespace {

class InputCheck {
 public:
  InputCheck(engine::Engine& engine, const model::Pack& pack, Verification& verification)
      : resources_(engine.resources()), pack_(pack) {
    Words& warnings = verification.warnings;
    for (const fs::path& path : pack.input_validators) {
      std::string skipped = "its language is not one that this judge knows";
      try {
        if (engine::is_known_program(path, engine.languages())) {
          validators_.emplace_back(path, resources_.build_pack_program(pack, path));
          continue;
        }
      } catch (const engine::MissingToolchain& error) {
        skipped = error.what();
      } catch (const model::PackError& error) {
        verification.errors.emplace_back(error.what());
        continue;
      }
      warnings.push_back(
          fmt::format("skipped the input validator {}: {}", path.filename().string(), skipped));
    }
    if (pack.input_validators.empty() && model::oracle_of(pack.checking) == nullptr)
      warnings.emplace_back("there is no input validator");
  }

  bool is_whole() const {
    return validators_.size() == pack_.input_validators.size() && !validators_.empty();
  }

  // Why the input is not valid, or nothing.
  std::string complaint_about(const model::TestCase& test) {
    if (std::string complaint = model::oracle_complaint(pack_.checking, test.input); !complaint.empty())
      return complaint;
    for (const auto& [path, validator] : validators_) {
      const Words arguments = arguments_for(test, path);
      const std::string key = fmt::format("{} {} {}", path.string(), resources_.fingerprint(test.input),
                                          base::join(arguments, " "));
      const std::string& complaint = complaints_.get(key, [&] { return run(validator, test, arguments); });
      if (!complaint.empty())
        return fmt::format("{}: the input validator {} {}", test.input.string(), path.filename().string(),
                           complaint);
    }
    return {};
  }

 private:
  static Words arguments_for(const model::TestCase& test, const fs::path& validator) {
    Words arguments;
    for (const auto& [name, words] : test.input_validator_arguments) {
      if (name.empty() || name == validator.stem() || name == validator.filename()) arguments = words;
    }
    arguments.insert(arguments.end(), test.arguments.begin(), test.arguments.end());
    return arguments;
  }

  std::string run(const engine::Executable& validator, const model::TestCase& test,
                  const Words& arguments) const {
    sandbox::Job job = engine::pack_program_job(pack_, validator, arguments);
    job.inputs.push_back({"stdin", test.input, sandbox::Input::Placement::piped});
    if (!test.files.empty()) job.inputs.push_back({"files", test.files, sandbox::Input::Placement::copied});
    std::string printed;
    const sandbox::Outcome outcome = engine::Lease(resources_.slots()).run(job, [&](std::string_view piece) {
      if (printed.size() < 1000) printed += piece.substr(0, 1000);
    });
    if (outcome.exited_with(engine::kValidatorAccepts)) return {};
    std::string said(base::trim(printed + outcome.error_text));
    if (said.size() > 400) {
      const std::size_t line = said.find('\n', said.size() - 400);
      said.erase(0, line != std::string::npos ? line : said.size() - 400);
    }
    const bool bom = base::read_file(test.input, 3) == "\xEF\xBB\xBF";
    return fmt::format("{}, not 42.{} {}", engine::describe_ending(outcome, job.limits),
                       bom ? " The file starts with a BOM; save it without." : "", base::trim(said));
  }

  engine::Resources& resources_;
  const model::Pack& pack_;
  std::vector<std::pair<fs::path, engine::Executable>> validators_;
  base::Memo<std::string> complaints_;
};

void check_outputs(engine::Engine& engine, const model::Pack& pack, Words& errors) {
  engine::TrialPlan plan{pack};
  for (const fs::path& path : model::programs_of(pack.checking))
    plan.validators.push_back(engine.resources().build_pack_program(pack, path));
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
  InputCheck check(engine, pack, verification);
  std::vector<model::TestCase> tests = pack.tests;
  tests.insert(tests.end(), pack.validator_tests.begin(), pack.validator_tests.end());
  Words complaints(tests.size());
  base::for_each_parallel(tests.size(), engine.jobs(), [&](std::size_t i) {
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

}  // namespace judge::tools
