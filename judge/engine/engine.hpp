// Judges submissions. `run`, `grade`, `verify`, the daemon and its workers all call this, so they agree.
//
// The steps are: files -> program (language, driver, source rules) -> build -> one trial for each test ->
// verdict -> score.
//
// The engine has `jobs` slots, each with its own launcher and core. A trial or a build holds a slot while it
// runs. So any number of threads may call judge() at once, and at most `jobs` trials or builds run.
#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "judge/engine/resources.hpp"
#include "judge/engine/suite/suite_run.hpp"
#include "judge/engine/trial/trial.hpp"
#include "judge/model/language/language.hpp"
#include "judge/model/pack/pack.hpp"
#include "judge/model/result/result.hpp"
#include "judge/model/submission/submission.hpp"

namespace judge::engine {

struct EngineOptions {
  int jobs = 0;                          // 0, or more than there are cores, means one a core
  std::string sandbox;                   // "namespaces" or "landlock"; empty for the best that works
  bool use_cache = true;                 // of builds and results
  std::size_t expected_submissions = 1;  // decides whether to make a precompiled header
  std::vector<fs::path> hidden;          // kept from submissions even if they lie in a system folder
  std::stop_token stop;                  // once requested, calls throw Interrupted
};

struct JudgeOptions {
  std::string language;               // overrides the submission's own choice, and detection
  bool whole_dialogues = false;       // keep every test's whole dialogue, the secret ones' too
  bool run_all = false;               // run and list the tests that can no longer change the score
  bool rejudge = false;               // take no result from the cache
  int parallel = 0;                   // tests at once; 0 for the engine's jobs. 1 wastes nothing in a batch.
  std::optional<Seconds> time_limit;  // overrides the pack's
  bool debug = false;                 // build with sanitizers and symbols, and under looser limits

  // Called on the caller's thread. Stages are for people: "compiling". Tests come in test order.
  std::function<void(const std::string& stage)> on_stage;
  std::function<void(const model::TestResult& test, std::size_t position, std::size_t total)> on_test;
};

class Resources;

class Engine {
 public:
  explicit Engine(const EngineOptions& options = {});
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  // Throws SubmissionError if the files cannot be taken for one program in a language that the pack allows,
  // and UserError if options.language names no language.
  // A failure of the pack or the host is a JE result, with reason "missing_toolchain" if that is the cause.
  // After a failure of the host, the judging is first tried again.
  model::Result judge(const model::Pack& pack, const model::Submission& submission,
                      const JudgeOptions& options = {});

  // Builds the submission and the pack's validators, for a caller that runs trials of its own. The plan
  // refers to `pack`. Throws as judge() does, and also CompileError, MissingToolchain and PackError.
  TrialPlan plan_trials(const model::Pack& pack, const model::Submission& submission,
                        const JudgeOptions& options);

  // Runs every case that the pack's suite has, whether or not the pack lists it, with this solution. Throws
  // as plan_trials does.
  SuiteResults find_cases(const model::Pack& pack, const model::Submission& solution, Seconds time_limit);

  // The stated limit, or one inferred from the pack's examples and then remembered. Throws PackError.
  Seconds time_limit(const model::Pack& pack);

  // The name of the sandbox tier in use. Throws if none works.
  std::string sandbox_tier();

  int jobs() const;
  const model::Languages& languages() const;

  // The engine's shared parts, for `verify` and `doctor`.
  Resources& resources() { return *resources_; }

 private:
  PreparedSubmission prepare(const model::Pack& pack, const model::Submission& submission,
                             const JudgeOptions& options, bool with_variants);
  model::Result judge_with_retries(const model::Pack& pack, const model::Submission& submission,
                                   const JudgeOptions& options, bool with_variants);
  model::Result judge_once(const model::Pack& pack, const model::Submission& submission,
                           const JudgeOptions& options, bool with_variants);

  std::unique_ptr<Resources> resources_;
};

}  // namespace judge::engine
