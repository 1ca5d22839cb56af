#include "judge/engine/judging.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <future>

#include "judge/base/digest.hpp"
#include "judge/base/error.hpp"
#include "judge/base/words.hpp"
#include "judge/engine/build/debug.hpp"
#include "judge/engine/build/host_fault.hpp"
#include "judge/engine/build/libraries.hpp"
#include "judge/engine/build/memory_check.hpp"
#include "judge/engine/build/project_build.hpp"
#include "judge/engine/cache/result_cache.hpp"
#include "judge/engine/schedule.hpp"
#include "judge/engine/score/grader.hpp"
#include "judge/engine/score/scoring.hpp"
#include "judge/engine/suite/suite_tests.hpp"
#include "judge/engine/trial/trial.hpp"
#include "sandbox/host_limits.hpp"

namespace judge::engine {
namespace {

// The pack's files, besides its test data, that judging reads as it goes.
std::vector<fs::path> program_paths(const model::Pack& pack) {
  std::vector<fs::path> paths = model::programs_of(pack.checking);
  paths.insert(paths.end(), {pack.root / "include", pack.static_validator, pack.grader});
  return paths;
}

// Notices a change to files between their hashing and their use, even one that is undone again.
class FileWatch {
 public:
  FileWatch(Resources& resources, const std::vector<fs::path>& paths) {
    for (const fs::path& path : paths) {
      if (path.empty()) continue;
      stamps_.emplace_back(path, base::change_stamp(path));
      resources.fingerprint(path);
    }
  }

  void require_unchanged() const {
    for (const auto& [path, stamp] : stamps_) {
      if (base::change_stamp(path) != stamp)
        throw base::HostError(path.string() + " keeps changing; judge again");
    }
  }

 private:
  std::vector<std::pair<fs::path, std::string>> stamps_;
};

std::string limits_fingerprint(const model::Pack& pack) {
  const model::PackLimits& limits = pack.limits;
  return fmt::format("{} {} {} {} {} {} {} {} {} {}", limits.memory, host_limits_fingerprint(limits.memory),
                     limits.output, limits.dialogue, limits.compile_time.count(), limits.compile_memory,
                     limits.validation_time.count(), limits.validation_memory, limits.validation_output,
                     limits.passes);
}

// Returns whether any rule was violated.
bool apply_source_rules(const model::Pack& pack, const PreparedSubmission& prepared, model::Result& result) {
  const model::Language& language = prepared.program.language;
  Words names = language.aliases;
  names.insert(names.end(), {language.id, language.code, language.variant_of});
  const model::SourceSet source{prepared.own, model::source_text_of(prepared.own, language), names,
                                language.syntax};
  std::vector<model::Finding> findings;
  for (const model::SourceRule& rule : pack.rules)
    std::ranges::move(rule(source), std::back_inserter(findings));
  const std::uint64_t bytes = base::total_size(prepared.own);
  if (pack.limits.code && bytes > *pack.limits.code) {
    findings.push_back({{model::Reason(model::JudgeReason::code_size).word(),
                         fmt::format("The files take {}; the limit is {}.", base::format_bytes(bytes),
                                     base::format_bytes(*pack.limits.code))},
                        true});
  }
  Words violations;
  for (const auto& [flag, violation] : findings) {
    if (!violation) {
      result.flags.push_back(flag);
      continue;
    }
    const std::string place = flag.line > 0 ? fmt::format("{}:{}: ", flag.file, flag.line) : "";
    if (violations.empty()) result.reason = model::Reason::from_word(flag.rule);
    if (violations.size() < 10)
      violations.push_back((flag.message.starts_with(place) ? "" : place) + flag.message);
  }
  result.message = base::join(violations, "\n");
  return !violations.empty();
}

// Runs one submission's tests. The submission is built only when a test is needed that has no cached result.
class Judging {
 public:
  Judging(Resources& resources, const model::Pack& pack, const PreparedSubmission& prepared,
          const JudgeOptions& options)
      : resources_(resources),
        pack_(pack),
        program_(prepared.program),
        own_(prepared.own),
        options_(options),
        programs_watch_(resources, program_paths(pack)),
        result_cache_(
            resources.cache(),
            base::digest({pack.name, base::digest_files(prepared.own), program_.language.id, program_.entry,
                          options.debug ? "debug" : ""}),
            {resources.context(), resources.toolchain(program_.language).identity, program_.fingerprint(),
             oracle_fingerprint(resources, pack), limits_fingerprint(pack), *options.time_limit}) {
    if (options.rejudge) result_cache_.forget();
    keys_.reserve(pack.tests.size());
    for (const model::TestCase& test : pack.tests) keys_.push_back(test_fingerprint(resources, pack, test));
    if (!has_suite()) return;
    batches_ = batch_keys(pack);
    for (std::size_t test = 0; test < keys_.size(); ++test)
      keys_[test] = base::digest({keys_[test], batches_[test]});
  }
  Judging(const Judging&) = delete;
  Judging& operator=(const Judging&) = delete;
  ~Judging() {
    schedule_.reset();
    for (const auto& [key, result] : fresh_) result_cache_.add(key, result);
    result_cache_.save();
  }

  void run(model::Result& result) {
    const TestRunner runner{
        [this](std::size_t test) { return result_of(test); },
        [this](auto& grades, auto& flags) { return run_grader(resources_, pack_, grades, flags); },
        options_.run_all || has_suite()};
    try {
      if (const auto& build = result_cache_.build(); build && !build->reason.empty())
        throw CompileError(build->reason, build->message, build->output, build->for_staff);
      score_tests(pack_, runner, result);
      if (has_suite()) require_importable(result);
      programs_watch_.require_unchanged();
      result.compiler_output = result_cache_.build()->output;
    } catch (const CompileError& error) {
      result.verdict = model::Verdict::CE;
      result.reason = error.reason;
      result.message = error.message;
      result.compiler_output = error.output;
      if (!error.for_staff.empty()) result.flags.push_back({"secret_messages", error.for_staff});
      result.failed_test.clear();
      result.hint.clear();
      result.groups.clear();
      result.tests.clear();
      score_nothing(pack_, result);
    }
    result.sandbox = result_cache_.build() ? result_cache_.build()->sandbox : resources_.sandbox_tier();
  }

 private:
  void announce(const std::string& stage) const {
    if (options_.on_stage) options_.on_stage(stage);
  }

  std::optional<model::TestResult> remembered(std::size_t test) const {
    // The cache holds only as much of a validator's frames and pictures as is stored with any result.
    if (options_.whole_dialogues && !model::programs_of(pack_.checking).empty()) return std::nullopt;
    std::optional<model::TestResult> result = result_cache_.find(keys_[test]);
    const bool lacks_dialogue =
        result && options_.whole_dialogues && model::is_interactive(pack_.checking) &&
        (pack_.tests[test].secret || result->dialogue_omitted > 0 || result->dialogue.empty());
    return lacks_dialogue ? std::nullopt : result;
  }

  bool has_suite() const { return model::suite_of(pack_.checking) != nullptr; }

  // The submission as it is built for the tests under a memory checker, if it has any.
  std::optional<Program> checked_program() const {
    if (!can_check_memory(program_.language) ||
        std::ranges::none_of(pack_.tests, &model::TestCase::checks_memory))
      return std::nullopt;
    Program checked = program_;
    prepare_memory_check(resources_, checked, pack_);
    return checked;
  }

  // Returns what the compiler printed.
  std::string build_for_suite() {
    return suite_.emplace(resources_, pack_, program_, checked_program(), *options_.time_limit)
        .compiler_output();
  }

  std::string build_for_trials(int threads) {
    const bool side_by_side = threads > 1 && !model::programs_of(pack_.checking).empty();
    auto validators = std::async(side_by_side ? std::launch::async : std::launch::deferred,
                                 [&] { return resources_.build_validators(pack_); });
    plan_.emplace(TrialPlan{pack_,
                            build_submission(resources_, pack_, program_),
                            validators.get(),
                            {},
                            *options_.time_limit,
                            options_.whole_dialogues});
    if (!pack_.static_validator.empty())
      plan_->static_validator = resources_.build_pack_program(pack_, pack_.static_validator);
    if (const std::optional<Program> checked = checked_program()) {
      checked_plan_.emplace(*plan_);
      checked_plan_->submission = build_submission(resources_, pack_, *checked);
      checked_plan_->time_limit = memory_check_time_limit(pack_, plan_->time_limit);
      checked_plan_->checks_memory = true;
    }
    return plan_->submission.compiler_output();
  }

  void prepare() {
    announce("compiling");
    const int threads = options_.parallel > 0 ? options_.parallel : resources_.slots().size();
    try {
      const std::string output = has_suite() ? build_for_suite() : build_for_trials(threads);
      result_cache_.set_build({.output = output, .sandbox = resources_.sandbox_tier()});
    } catch (const CompileError& error) {
      if (error.reason != model::JudgeReason::compile_time)
        result_cache_.set_build(
            {error.reason, error.message, error.output, resources_.sandbox_tier(), error.for_staff});
      throw;
    }
    programs_watch_.require_unchanged();
    announce("testing");
    Words to_run = has_suite() ? batches_ : keys_;
    for (std::size_t test = 0; test < to_run.size(); ++test) {
      miss_reasons_.push_back(result_cache_.why_not_found(pack_.tests[test].name, keys_[test]));
      if (remembered(test)) to_run[test].clear();
    }
    schedule_.emplace(to_run, threads, [this](std::size_t test, const std::function<bool()>& abandoned) {
      if (!suite_) return run_test(pack_.tests[test], abandoned);
      suite_->run_batch(test, abandoned);
      return model::TestResult();
    });
  }

  // The result counts only if the files that it came from are those that its cache key names.
  model::TestResult run_test(const model::TestCase& test, const std::function<bool()>& abandoned) {
    const TrialPlan& plan = test.checks_memory && checked_plan_ ? *checked_plan_ : *plan_;
    const FileWatch data(resources_, {test.input, test.answer, test.files});
    model::TestResult result = run_trial(resources_.slots(), plan, test, abandoned);
    data.require_unchanged();
    if (!has_full_marks(result)) plan.submission.require_whole();
    for (const Executable& validator : plan.validators) validator.require_whole();
    if (test.is_static) plan.static_validator->require_whole();
    return result;
  }

  model::TestResult fresh_result(std::size_t test) {
    if (!schedule_) prepare();
    model::TestResult result = schedule_->result_of(test);
    if (suite_) result = suite_->result_of(test);
    if (options_.debug) place_crash(result, own_);
    if (pack_.tests[test].checks_memory) apply_memory_report(result, own_);
    return result;
  }

  model::TestResult result_of(std::size_t test) {
    resources_.slots().check_stop();
    std::optional<model::TestResult> result = remembered(test);
    const bool fresh = !result;
    if (fresh) result = fresh_result(test);
    result->name = pack_.tests[test].name;
    if (fresh && !options_.whole_dialogues) fresh_.emplace_back(keys_[test], *result);
    result->cached = !fresh;
    if (fresh) result->ran_because = miss_reasons_[test];
    if (options_.on_test) options_.on_test(*result, test, pack_.tests.size());
    return *std::move(result);
  }

  Resources& resources_;
  const model::Pack& pack_;
  const Program& program_;
  const Files& own_;
  const JudgeOptions& options_;
  FileWatch programs_watch_;
  ResultCache result_cache_;
  Words keys_;
  Words batches_;  // of a suite's tests
  Words miss_reasons_;
  std::vector<std::pair<std::string, model::TestResult>>
      fresh_;  // new results; cached last, as adding one can evict a result still needed
  std::optional<TrialPlan> plan_;
  std::optional<TrialPlan> checked_plan_;
  std::optional<SuiteTests> suite_;
  std::optional<Schedule> schedule_;
};

}  // namespace

Executable build_submission(Resources& resources, const model::Pack& pack, Program program) {
  require_libraries(resources, program, pack.build.libraries);
  use_build_tool(program, pack);
  return resources.build(program, pack.limits);
}

std::string test_fingerprint(Resources& resources, const model::Pack& pack, const model::TestCase& test) {
  const auto of = [&](const fs::path& path) { return path.empty() ? "" : resources.fingerprint(path); };
  const std::string data =
      test.suite_case ? model::suite_of(pack.checking)->cases[*test.suite_case].id : of(test.input);
  return base::digest(
      {data, of(test.answer), of(test.files), base::join(test.arguments, "\n"),
       base::join(test.validator_arguments, "\n"), test.hint,
       fmt::format("{} {} {} {}{}", test.secret, test.is_static, test.name.starts_with("sample/"),
                   std::ranges::count(pack.repeat, test.name),
                   test.unchecked       ? " unchecked"
                   : test.checks_memory ? " memory"
                                        : "")});
}

std::string oracle_fingerprint(Resources& resources, const model::Pack& pack) {
  const oracles::Registration* oracle = model::oracle_of(pack.checking);
  std::string all = fmt::format("{} {} {} {} {}", pack.checking.index(),
                                oracle != nullptr ? oracle->name : "", static_cast<int>(pack.format),
                                static_cast<int>(pack.scoring.rules), static_cast<int>(pack.scoring.points));
  if (const auto* built_in = std::get_if<model::BuiltInOracle>(&pack.checking))
    all += base::digest_files(built_in->parameters);
  for (const fs::path& path : model::programs_of(pack.checking))
    all += resources.pack_program_fingerprint(pack, path);
  if (const model::UnitSuite* suite = model::suite_of(pack.checking)) all += suite->fingerprint();
  all += pack.build.fingerprint;
  if (!pack.static_validator.empty()) all += resources.pack_program_fingerprint(pack, pack.static_validator);
  return base::digest({all});
}

void judge_program(Resources& resources, const model::Pack& pack, const PreparedSubmission& prepared,
                   const JudgeOptions& options, model::Result& result) {
  result.time_limit_ms = options.time_limit->count() * 1000;
  result.memory_limit_kib = pack.limits.memory / 1024;
  if (!pack.narrowed &&
      std::ranges::none_of(pack.tests, [](auto& test) { return test.name.starts_with("secret/"); }))
    result.notes.emplace_back("This pack has no secret tests, so only its samples were run.");
  if (const std::uint64_t stack = sandbox::host_limits().stack; stack < pack.limits.memory) {
    result.notes.push_back(
        fmt::format("This machine caps the stack at {} (ulimit -Hs), so a crash here is a judge error.",
                    base::format_bytes(stack)));
  }
  if (!apply_source_rules(pack, prepared, result))
    return Judging(resources, pack, prepared, options).run(result);
  result.verdict = model::Verdict::RV;
  score_nothing(pack, result);
}

}  // namespace judge::engine
