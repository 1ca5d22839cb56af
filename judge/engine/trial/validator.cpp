#include "judge/engine/trial/validator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/base/words.hpp"
#include "judge/engine/score/scorer.hpp"
#include "judge/engine/trial/feedback_files.hpp"
#include "judge/model/error.hpp"

namespace judge::engine {
namespace {

// This name cannot clash with a submission's files, because none of those starts with a dot.
constexpr const char* kFeedback = ".feedback/";
constexpr std::size_t kMaxMessage = 8192;

}  // namespace

sandbox::Job pack_program_job(const model::Pack& pack, const Executable& program, const Words& arguments) {
  sandbox::Job job = program.job(pack.limits.validation_memory, arguments);
  job.role = sandbox::Role::tool;
  job.limits.cpu = job.limits.wall =
      std::chrono::duration_cast<sandbox::Duration>(pack.limits.validation_time);
  job.limits.scratch = std::max<std::uint64_t>(pack.limits.validation_output + pack.limits.output, 64 << 20);
  job.limits.output = UINT64_MAX;  // an interactor's output is the submission's input, of any size
  return job;
}

Feedback::Feedback(const model::Pack& pack, const model::TestCase& test) : pack_(pack), test_(test) {
  fs::create_directories(folder());
}

fs::path Feedback::folder() const { return temp_.path() / "box" / kFeedback; }

void Feedback::blame_validator(const model::PackError& fault) const {
  const std::vector<fs::path> programs = model::programs_of(pack_.checking);
  const fs::path program = test_.is_static        ? pack_.static_validator
                           : programs.size() == 1 ? programs[0]
                                                  : programs[0].parent_path();
  throw model::PackError(fmt::format("{}: on {}, its {}", program.string(), test_.name, fault.what()));
}

sandbox::Job Feedback::job(const Executable& validator, Words arguments, const fs::path& submission) const {
  arguments.emplace_back(kFeedback);
  arguments.insert(arguments.end(), test_.validator_arguments.begin(), test_.validator_arguments.end());
  sandbox::Job job = pack_program_job(pack_, validator, arguments);
  if (!submission.empty())
    job.inputs.insert(job.inputs.begin(), {"submission", submission, sandbox::Input::Placement::linked});
  job.keep = temp_.path() / "box";
  job.inputs.push_back({"feedback", job.keep, sandbox::Input::Placement::copied});
  return job;
}

// A validator that is a script does not get the submission's files. It runs other programs from its working
// folder, and a submitted file must not replace one of them.
sandbox::Job Feedback::output_job(const Executable& validator, const fs::path& input,
                                  const fs::path& submission) const {
  const bool among_files = pack_.format != model::Format::legacy && !validator.language.programs.empty();
  sandbox::Job made = job(validator, {"../test.in", "../test.ans"}, among_files ? submission : fs::path());
  fs::path answer = test_.answer;
  if (answer.empty()) base::write_file(answer = temp_.path() / "empty", "");
  made.inputs.insert(made.inputs.end(), {{"test.in", input}, {"test.ans", answer}});
  return made;
}

sandbox::Job Feedback::static_job(const Executable& validator, const Executable& submission) const {
  return job(validator, {submission.language.code, submission.entry}, submission.folder);
}

std::optional<std::string> Feedback::file(const char* name) const {
  const fs::path path = folder() / name;
  return fs::is_regular_file(path)
             ? std::optional(std::string(base::trim(base::read_file(path, kMaxMessage))))
             : std::nullopt;
}

void Feedback::read_score(oracles::Ruling& ruling, model::TestResult& result) const {
  if (pack_.scoring.is_pass_fail()) return;
  const ScoreFiles files{
      .accepted = ruling.kind == oracles::Ruling::Kind::accepted,
      .score = file("score.txt"),
      .multiplier = file("score_multiplier.txt"),
      .required = pack_.scoring.points == model::Scoring::Points::by_validator && !file("nextpass.in")};
  const WrittenScore written = scorer_for(pack_)->read_score(test_, files);
  if (written.score) result.score = written.score;
  ruling.marks = written.marks;
}

void Feedback::read(const sandbox::Outcome& outcome, const sandbox::Limits& limits, Evidence& evidence,
                    model::TestResult& result) const {
  result.judge_message = file("judgemessage.txt").value_or("");
  const bool accepted = outcome.exited_with(kValidatorAccepts);
  oracles::Ruling ruling{.message = file("teammessage.txt").value_or("")};
  if (!accepted) {
    ruling.kind = oracles::Ruling::Kind::wrong;
    ruling.reason =
        model::Reason(test_.is_static ? model::JudgeReason::static_validation : model::JudgeReason::rejected)
            .word();
    if (ruling.message.empty())
      ruling.message = fmt::format("The validator rejected the {}.", test_.is_static ? "source" : "output");
  }
  try {
    if (!accepted && !outcome.exited_with(kValidatorRejects)) {
      throw model::PackError(describe_ending(outcome, limits) +
                             "; it must exit with 42 to accept or 43 to reject");
    }
    if (!accepted && file("nextpass.in"))
      throw model::PackError("wrote nextpass.in for an output that it rejected");
    read_score(ruling, result);
    evidence.ruling = std::move(ruling);
  } catch (const model::PackError& fault) {
    evidence.oracle_failure = fmt::format("On {} the pack's validator {}.", test_.name, fault.what());
    result.judge_message += outcome.error_text;
    return;
  }
  try {
    if (std::string reason = reason_in(folder()); !reason.empty())
      evidence.ruling->reason = std::move(reason);
    result.hint = hint_in(folder());
  } catch (const model::PackError& fault) {
    blame_validator(fault);
  }
}

model::Frames Feedback::frames(std::size_t most_bytes, bool stopped) const {
  try {
    return frames_in(folder(), most_bytes, stopped);
  } catch (const model::PackError& fault) {
    if (!stopped) blame_validator(fault);
    return {};
  }
}

void Feedback::add_images(std::size_t most_bytes, model::TestResult& result) const {
  engine::add_images(folder(), most_bytes, result);
}

std::optional<fs::path> Feedback::take_next_input(int pass) {
  if (!file("nextpass.in")) return std::nullopt;
  fs::path next = temp_.path() / fmt::format("pass{}.in", pass + 1);
  fs::rename(folder() / "nextpass.in", next);
  for (const char* name : {kReasonFile, kHintFile, model::kFramesFile}) fs::remove(folder() / name);
  return next;
}

}  // namespace judge::engine
