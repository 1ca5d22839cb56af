#include "judge/engine/examples.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <future>

#include "judge/base/digest.hpp"
#include "judge/base/error.hpp"
#include "judge/base/parallel.hpp"
#include "judge/engine/judging.hpp"
#include "judge/engine/resources.hpp"
#include "judge/model/error.hpp"
#include "judge/model/pack/selection.hpp"

namespace judge {
namespace {

// No example that sets the limit should come near this.
constexpr Seconds kInferenceLimit(60);

// Unlike a student's, an example's files may be links, as its pack is trusted.
Submission read_example(const Pack& pack, const Example& example) {
  Files files = fs::is_directory(example.path) ? read_tree(example.path)
                                               : Files{{example.path.filename(), read_file(example.path)}};
  for (auto& [name, text] : files) text = with_constants(pack, std::move(text));
  Submission submission = make_submission(std::move(files), example.name);
  if (!example.entry.empty()) submission.entry = example.entry;
  if (!example.language.empty()) submission.language = example.language;
  return submission;
}

// Packs from before Python 3 call their Python 2 files .py, and only the error shows which is meant.
const Language* language_betrayed(const Languages& languages, const Result& result) {
  std::string errors = result.compiler_output;
  for (const TestResult& test : result.tests) {
    if (test.verdict == Verdict::RTE) errors += test.stderr_text;
  }
  const auto was_printed = [&](const std::string& sign) { return errors.find(sign) != std::string::npos; };
  const auto found = std::ranges::find_if(languages.all(), [&](const Language& language) {
    return language.id != result.language && std::ranges::any_of(language.telltales, was_printed);
  });
  return found != languages.all().end() ? &*found : nullptr;
}

bool fails_unexpectedly(const Example& example, Verdict verdict) {
  const auto allows = [&](const Requirement& rule) {
    return std::ranges::count(rule.permitted, verdict) > 0;
  };
  return (verdict == Verdict::CE || verdict == Verdict::RTE) &&
         std::ranges::count(example.verdicts, verdict) == 0 &&
         std::ranges::none_of(example.requirements, allows);
}

Words bounding_tests(const Pack& pack, const Example& example) {
  Words names;
  for (const TestCase& test : pack.tests) {
    const auto bounds = [&](const Requirement& rule) {
      return rule.bounds_time_limit && glob_covers(rule.tests, test.name);
    };
    if (std::ranges::any_of(example.requirements, bounds)) names.push_back(test.name);
  }
  return names;
}

std::string inference_key(Workshop& workshop, const Pack& pack, const std::vector<Example>& examples) {
  const PackLimits& limits = pack.limits;
  std::string all = fmt::format("{} {} {}", limits.time_multiplier, limits.time_resolution.count(),
                                digest_files(pack.constants));
  for (const TestCase& test : pack.tests) all += test_fingerprint(workshop, pack, test);
  for (const Example& example : examples)
    all += fmt::format("{} {}", workshop.fingerprint(example.path), bounding_tests(pack, example).size());
  return digest({all});
}

Seconds measure_time_limit(Engine& engine, const Pack& pack, const std::vector<Example>& examples) {
  std::vector<double> slowest(examples.size(), -1);
  for_each_parallel(examples.size(), engine.jobs(), [&](std::size_t i) {
    const Pack part = select_tests(pack, {}, bounding_tests(pack, examples[i]));
    const ExampleRun run = judge_example(
        engine, part, examples[i], {.run_all = !pack.scoring.is_legacy(), .time_limit = kInferenceLimit});
    if (!run.result) return;
    if (run.result->verdict == Verdict::JE) throw PackError(run.result->message);
    for (const TestResult& test : run.result->tests) {
      if (test.verdict != Verdict::TLE) slowest[i] = std::max(slowest[i], test.cpu_ms / 1000);
    }
  });
  if (slowest.empty() || std::ranges::max(slowest) < 0) {
    throw PackError(
        fmt::format("{}: there is no time limit, and no accepted example that runs here to infer one from. "
                    "State it under `limits:` as `time_limit: SECONDS`.",
                    (pack.root / "problem.yaml").string()));
  }
  const Seconds step = pack.limits.time_resolution;
  return step *
         std::max(1.0, std::ceil(std::ranges::max(slowest) * pack.limits.time_multiplier / step.count()));
}

}  // namespace

ExampleRun judge_example(Engine& engine, const Pack& pack, const Example& example,
                         const JudgeOptions& options) {
  try {
    Submission submission = read_example(pack, example);
    const bool known = submission.language.empty() ? !engine.languages().present_in(submission.files).empty()
                                                   : engine.languages().find(submission.language) != nullptr;
    if (!known) return {.skipped = "its language is not one that this judge knows"};
    Result result = engine.judge(pack, submission, options);
    const bool may_be_old = pack.format == Format::legacy && !pack.has_settings &&
                            submission.language.empty() &&
                            std::ranges::count(example.verdicts, Verdict::CE) == 0;
    if (const Language* meant = may_be_old ? language_betrayed(engine.languages(), result) : nullptr) {
      submission.language = meant->id;
      result = engine.judge(pack, submission, options);
    }
    if (result.reason == JudgeReason::missing_toolchain) return {.skipped = result.message};
    const Language* used = engine.languages().find(result.language);
    if (used != nullptr && !used->namesakes.empty() && !pack.has_settings && submission.language.empty() &&
        fails_unexpectedly(example, result.verdict)) {
      return {.skipped = fmt::format("it may be {}, as it fails as {}. {}", used->namesakes, used->name,
                                     result.message)};
    }
    return {std::move(result)};
  } catch (const SubmissionError& error) {
    return {Result{.problem = pack.name,
                   .verdict = Verdict::CE,
                   .reason = JudgeReason::unreadable_example,
                   .message = error.what(),
                   .score = 0}};
  }
}

// Remembered even where results are not: a limit that moved between runs would move verdicts.
Seconds infer_time_limit(Engine& engine, const Pack& pack) {
  Workshop& workshop = engine.workshop();
  std::vector<Example> examples = read_examples(pack);
  std::erase_if(examples, [&](const Example& example) { return bounding_tests(pack, example).empty(); });
  const std::string key = inference_key(workshop, pack, examples);
  return workshop.time_limits().get(key, [&] {
    if (const auto known = workshop.lasting_cache().record("time-limits", key))
      return Seconds(std::stod(*known));
    const Seconds limit = measure_time_limit(engine, pack, examples);
    workshop.lasting_cache().put_record("time-limits", key, fmt::to_string(limit.count()));
    return limit;
  });
}

}  // namespace judge
