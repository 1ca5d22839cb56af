// A submission's tests on a pack with a suite.
//
// The cases of one group run in order in one process, as the framework would run them. So a case's result can
// depend on the cases before it, but never on another group's, and nothing of a secret case can show in an
// open one. Under a memory checker each case runs alone, because the checker reports at the process's end.
#pragma once

#include <mutex>

#include "judge/engine/suite/suite_run.hpp"

namespace judge::engine {

// For each of the pack's tests, a hash of the cases that it runs with. Tests of one hash make a batch.
Words batch_keys(const model::Pack& pack);

class SuiteTests {
 public:
  // Builds the submission with the suite, in each way that the pack's tests need. `checked` is the submission
  // as it is prepared for a memory checker, if it is. Throws as build_suite does.
  SuiteTests(Resources& resources, const model::Pack& pack, const Program& plain,
             const std::optional<Program>& checked, Seconds time_limit);

  const std::string& compiler_output() const { return builds_.begin()->second.compiler_output; }

  // Runs the test's batch. Thread-safe.
  void run_batch(std::size_t test, const std::function<bool()>& abandoned);

  // Once its batch has run.
  model::TestResult result_of(std::size_t test) const;

 private:
  using BuildKind =
      std::pair<bool, const model::SuiteFiles*>;  // under a memory checker, and from which files
  BuildKind kind_of(const model::TestCase& test) const;

  Resources& resources_;
  const model::Pack& pack_;
  const model::UnitSuite& suite_;
  Seconds time_limit_;
  bool can_check_;
  Words batches_;
  std::map<BuildKind, BuiltSuite> builds_;
  mutable std::mutex mutex_;
  std::map<std::size_t, model::TestResult> results_;
};

// Throws CompileError if every test failed because a file could not be imported.
void require_importable(const model::Result& result);

}  // namespace judge::engine
