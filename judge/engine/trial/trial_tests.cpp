#include "judge/engine/trial/trial_tests.hpp"

#include <future>

#include "judge/engine/build/libraries.hpp"
#include "judge/engine/build/project_build.hpp"
#include "judge/engine/cache/file_watch.hpp"
#include "judge/engine/trial/trial.hpp"

namespace judge::engine {
namespace {

class TrialTests : public BuiltTests {
 public:
  TrialTests(Resources& resources, TrialPlan plan) : resources_(resources), plan_(std::move(plan)) {}

  std::string compiler_output() const override { return plan_.submission.compiler_output(); }

  // The result counts only if the files that it came from are those that its cache key names.
  model::TestResult run(std::size_t index, const std::function<bool()>& abandoned) override {
    const model::TestCase& test = plan_.pack.tests[index];
    const FileWatch data(resources_, {test.input, test.answer, test.files});
    model::TestResult result = run_trial(resources_.slots(), plan_, test, abandoned);
    data.require_unchanged();
    if (!has_full_marks(result)) plan_.submission.require_whole();
    for (const Executable& validator : plan_.validators) validator.require_whole();
    if (test.is_static) plan_.static_validator->require_whole();
    return result;
  }

 private:
  Resources& resources_;
  TrialPlan plan_;
};

}  // namespace

Executable build_submission(Resources& resources, const model::Pack& pack, Program program) {
  require_libraries(resources, program, pack.build.libraries);
  program.libraries_hash = hash_libraries(resources, program.language, pack.build.libraries);
  use_build_tool(program, pack);
  return resources.build(program, pack.limits);
}

std::unique_ptr<BuiltTests> build_trial_tests(const TestSetup& setup, const Program& program, int threads,
                                              bool whole_dialogues) {
  const model::Pack& pack = setup.pack;
  const bool side_by_side = threads > 1 && !model::programs_of(pack.checking).empty();
  auto validators = std::async(side_by_side ? std::launch::async : std::launch::deferred,
                               [&] { return setup.resources.build_validators(pack); });
  TrialPlan plan{pack,
                 build_submission(setup.resources, pack, program),
                 validators.get(),
                 {},
                 setup.time_limit,
                 whole_dialogues,
                 setup.checks_memory};
  if (!pack.static_validator.empty())
    plan.static_validator = setup.resources.build_pack_program(pack, pack.static_validator);
  return std::make_unique<TrialTests>(setup.resources, std::move(plan));
}

}  // namespace judge::engine
