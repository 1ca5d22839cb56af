#include <fmt/format.h>

#include <memory>

#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/print_error.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/engine_options.hpp"
#include "judge/cli/interrupt.hpp"
#include "judge/cli/output_guard.hpp"
#include "judge/engine/score/scoring.hpp"
#include "judge/model/error.hpp"
#include "judge/model/pack/catalog.hpp"
#include "judge/model/pack/selection.hpp"
#include "judge/model/result/result_json.hpp"
#include "judge/report/gradescope.hpp"
#include "judge/report/html.hpp"
#include "judge/report/terminal.hpp"

namespace judge::cli {
namespace {

struct RunFlags {
  std::string path;
  std::string problem;
  Words inputs;
  Words groups;
  Words tests;
  std::string language;
  std::string html;
  std::string gradescope;
  bool json = false;
  bool transcript = false;
  EngineFlags engine;
};

fs::path choose_pack(const RunFlags& flags, const model::Submission& submission) {
  if (!flags.problem.empty()) return model::find_pack(flags.problem);
  if (submission.problem.empty()) return model::guess_pack(submission.files, flags.path);
  return model::find_pack(submission.problem, fs::is_directory(flags.path)
                                                  ? fs::path(flags.path)
                                                  : fs::path(flags.path).parent_path());
}

std::string rerun_command(const RunFlags& flags) {
  std::string command =
      "judge run " + base::shell_word(flags.path.starts_with('-') ? "./" + flags.path : flags.path);
  const auto add = [&](const char* option, const std::string& value) {
    if (!value.empty()) command += fmt::format(" {} {}", option, base::shell_word(value));
  };
  add("--problem", flags.problem);
  add("--language", flags.language);
  add("--sandbox", flags.engine.sandbox);
  for (const std::string& input : flags.inputs) add("--input", input);
  return command;
}

void guard_outputs(const RunFlags& flags, const fs::path& pack) {
  Inputs inputs{flags.path, pack};
  inputs.insert(inputs.end(), flags.inputs.begin(), flags.inputs.end());
  guard_output_file("--html", flags.html, inputs);
  guard_output_file("--gradescope", flags.gradescope, inputs);
  if (!flags.html.empty() && !flags.gradescope.empty() &&
      fs::absolute(flags.html).lexically_normal() == fs::absolute(flags.gradescope).lexically_normal())
    throw base::UserError("--html and --gradescope name the same file");
}

model::Result judge_path(const RunFlags& flags, const std::stop_token& stop) {
  const model::Submission submission = model::read_submission(flags.path);
  const fs::path pack_path = choose_pack(flags, submission);
  guard_outputs(flags, pack_path);
  model::Pack pack;
  try {
    pack = model::load_pack(pack_path);
  } catch (const model::PackError& error) {
    return model::judge_error(pack_path.filename(), model::JudgeReason::pack_error, error.what());
  }
  if (!flags.inputs.empty())
    pack = model::with_inputs(std::move(pack), {flags.inputs.begin(), flags.inputs.end()});
  pack = model::select_tests(std::move(pack), flags.groups, flags.tests);

  engine::EngineOptions engine_options = flags.engine.with(stop);
  engine_options.hidden = {flags.path, fs::absolute(flags.path).parent_path()};
  engine::JudgeOptions options{.language = flags.language,
                               .whole_dialogues = flags.transcript || !flags.html.empty()};
  std::optional<report::Progress> progress;
  if (!flags.json) {
    progress.emplace(stdout);
    options.on_stage = [&](const std::string& stage) { progress->stage(stage); };
    options.on_test = [&](const auto&... report) { progress->test(report...); };
  }
  return engine::Engine(engine_options).judge(pack, submission, options);
}

// Files that are not a program get a result too, because Gradescope takes a missing results file
// for the autograder's fault.
model::Result judge_for_gradescope(const RunFlags& flags, const std::stop_token& stop) {
  if (flags.problem.empty())
    throw base::UserError("--gradescope needs --problem, or a submission could choose its own");
  const fs::path pack_path = model::find_pack(flags.problem);
  guard_outputs(flags, pack_path);
  model::Result result;
  try {
    const model::Pack pack = model::select_tests(model::load_pack(pack_path), flags.groups, flags.tests);
    try {
      result = judge_path(flags, stop);
    } catch (const model::SubmissionError& error) {
      result = engine::unreadable_submission(pack, error.what());
    }
  } catch (const model::PackError& error) {
    result = model::judge_error(pack_path.filename(), model::JudgeReason::pack_error, error.what());
  }
  base::write_file(flags.gradescope, report::gradescope_json(model::for_student(result)));
  return result;
}

int run_submission(const RunFlags& flags) {
  const InterruptWatch interrupt;
  const model::Result result =
      (flags.gradescope.empty() ? judge_path : judge_for_gradescope)(flags, interrupt.token());
  if (!flags.html.empty()) base::write_file(flags.html, report::html_report(result, flags.path));
  if (flags.json) {
    fmt::print("{}\n", base::to_json_text(model::to_json(result)));
  } else if (result.verdict != model::Verdict::JE || !result.tests.empty()) {
    const bool partial = !flags.groups.empty() || !flags.tests.empty();
    fmt::print("{}", report::terminal_report(
                         result, {report::Style(stdout), flags.transcript, rerun_command(flags), partial}));
  }
  if (result.verdict == model::Verdict::JE) base::print_error("judge: {}\n", base::printable(result.message));
  return model::exit_status(result.verdict);
}

}  // namespace

Command run_command() {
  const auto flags = std::make_shared<RunFlags>();
  return {.name = "run",
          .summary = "Judge one submission and explain the verdict",
          .footer =
              "Examples:\n"
              "  judge run submission/\n"
              "  judge run solver.py --problem mouse --input my-maze.txt\n"
              "  judge run submission/ --test sample/01 --transcript",
          .options = flags->engine.after(
              {{"PATH", "", "A source file, a folder or an archive", &flags->path, true},
               {"--problem", "NAME|DIR", "The problem, if the submission or its folder does not say",
                &flags->problem},
               {"--input", "FILE", "Judge on this case of your own instead of the pack's; may be repeated",
                &flags->inputs},
               {"--group", "G", "Run only this group of tests; may be repeated", &flags->groups},
               {"--test", "T", "Run only this test; may be repeated", &flags->tests},
               {"--language", "L", "The language, if the file endings do not say", &flags->language},
               {"--json", "", "Print the result as JSON, and nothing else", &flags->json},
               {"--html", "FILE", "Also write a page with the feedback and a replay", &flags->html},
               {"--gradescope", "FILE", "Also write the result as Gradescope reads it", &flags->gradescope},
               {"--transcript", "", "Show every test's whole dialogue", &flags->transcript}}),
          .action = [flags] { return run_submission(*flags); }};
}

}  // namespace judge::cli
