#include "judge/engine/engine.hpp"

#include "judge/base/error.hpp"
#include "judge/base/places.hpp"
#include "judge/engine/build/toolchain.hpp"
#include "judge/engine/examples.hpp"
#include "judge/engine/judging.hpp"
#include "judge/engine/score/scoring.hpp"
#include "judge/model/error.hpp"

namespace judge {
namespace {

SlotOptions slot_options(const EngineOptions& options) {
  const auto tier = sandbox::parse_tier(options.sandbox);
  if (!tier && !options.sandbox.empty())
    throw UserError("the sandbox is namespaces or landlock, not " + options.sandbox);
  if (options.jobs < 0) throw UserError("the number of jobs cannot be negative");
  SlotOptions slots{options.jobs, tier, options.hidden, options.stop};
  // For trying how the judge behaves on an older kernel.
  const int abi = std::atoi(environment_variable("JUDGE_LANDLOCK_ABI").c_str());
  if (abi > 0) slots.most_landlock_abi = abi;
  return slots;
}

// The limit must not depend on which tests were chosen, so it is inferred from the pack as it lies on disk.
Pack whole_pack(const Pack& pack) { return pack.narrowed ? load_pack(pack.root) : pack; }

}  // namespace

Engine::Engine(const EngineOptions& options)
    : workshop_(std::make_unique<Workshop>(slot_options(options), options.use_cache,
                                           options.expected_submissions)) {}

Engine::~Engine() = default;

std::string Engine::sandbox_tier() { return workshop_->sandbox_tier(); }

int Engine::jobs() const { return workshop_->slots().size(); }

const Languages& Engine::languages() const { return workshop_->languages(); }

Seconds Engine::time_limit(const Pack& pack) {
  return pack.limits.time ? *pack.limits.time : infer_time_limit(*this, whole_pack(pack));
}

Result Engine::judge(const Pack& pack, const Submission& submission, const JudgeOptions& options) {
  Result result{.problem = pack.name};
  const auto failure = [&](JudgeReason reason, const std::exception& error) {
    Result failed = judge_error(pack.name, reason, error.what());
    failed.language = result.language;
    score_nothing(pack, failed);
    return failed;
  };
  bool prepared = false;
  try {
    // Packs are kept side by side, so its neighbours are hidden with it.
    for (const fs::path& secret : {pack.root, pack.root.parent_path()}) workshop_->slots().hide(secret);
    const PreparedSubmission program =
        prepare_submission(pack, submission, options.language, languages(),
                           [&](const Language& one) { return workshop_->is_installed(one); });
    prepared = true;
    result.language = program.program.language.id;
    result.notes = program.notes;
    workshop_->toolchain(program.program.language);
    JudgeOptions settled = options;
    if (!options.time_limit && !pack.limits.time && options.on_stage)
      options.on_stage("finding the time limit");
    if (!options.time_limit) settled.time_limit = time_limit(pack);
    judge_program(*workshop_, pack, program, settled, result);
    return result;
  } catch (const MissingToolchain& error) {
    return failure(JudgeReason::missing_toolchain, error);
  } catch (const PackError& error) {
    return failure(JudgeReason::pack_error, error);
  } catch (const FileError& error) {
    const bool in_pack = error.is_about_path() && error.path.starts_with((pack.root / "").string());
    return failure(in_pack ? JudgeReason::pack_error : JudgeReason::host_error, error);
  } catch (const UserError& error) {
    if (!prepared) throw;
    return failure(JudgeReason::pack_error, error);
  } catch (const std::exception& error) {
    return failure(JudgeReason::host_error, error);
  }
}

}  // namespace judge
