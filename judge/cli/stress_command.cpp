#include <fmt/format.h>

#include <cmath>
#include <memory>

#include "judge/base/json.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/interrupt.hpp"
#include "judge/cli/output_guard.hpp"
#include "judge/cli/program_flags.hpp"
#include "judge/cli/seed_option.hpp"
#include "judge/report/html.hpp"
#include "judge/report/terminal.hpp"
#include "judge/tools/stress/saved_case.hpp"
#include "judge/tools/stress/stress_output.hpp"

namespace judge::cli {
namespace {

constexpr double kUsualSeconds = 10;
constexpr double kMostSeconds = 7 * 24 * 3600;

struct StressFlags {
  ProgramFlags program;
  std::string seed;
  double seconds = kUsualSeconds;
  std::string save;
  std::string html;
  bool json = false;
};

tools::StressReport stress_with_progress(const StressFlags& flags) {
  if (std::isnan(flags.seconds) || flags.seconds <= 0 || flags.seconds > kMostSeconds)
    throw base::UserError(fmt::format("--seconds takes a number above 0, and at most {}", kMostSeconds));
  const std::uint64_t seed = chosen_seed(flags.seed, 3);
  const InterruptWatch interrupt;
  const model::Submission submission = model::read_submission(flags.program.path);
  const fs::path pack = flags.program.pack_for(submission);
  guard_output_file("--html", flags.html, {flags.program.path, pack});
  if (!flags.save.empty()) tools::require_new_case(flags.save);
  engine::Engine engine(flags.program.engine_options(interrupt.token()));
  report::Progress progress(stderr);
  return tools::stress(engine, model::load_pack(pack, model::TestData::optional), submission,
                       {seed, Seconds(flags.seconds), flags.program.language,
                        [&](const std::string& stage) { progress.stage(stage); }});
}

int stress_program(const StressFlags& flags) {
  const tools::StressReport report = stress_with_progress(flags);
  tools::Repetition repetition{
      .stress = fmt::format("{} --seed {}", flags.program.command_line("stress"), report.seed)};
  if (flags.seconds != kUsualSeconds) repetition.stress += fmt::format(" --seconds {}", flags.seconds);
  if (report.found) {
    repetition.file = tools::save_case(report.found->files, flags.save);
    if (!repetition.file.empty())
      repetition.run = flags.program.command_line("run") + " --input " + base::shell_word(repetition.file);
    if (!flags.html.empty())
      base::write_file(flags.html, report::html_report(report.found->result, flags.program.path));
  }
  fmt::print("{}", flags.json ? base::to_json_text(tools::stress_json(report, repetition)) + "\n"
                              : tools::stress_text(report, repetition, report::Style(stdout)));
  return report.found ? 1 : 0;
}

}  // namespace

Command stress_command() {
  const auto flags = std::make_shared<StressFlags>();
  return {.name = "stress",
          .summary = "Make cases until a program fails one, and shrink that case",
          .footer =
              "Exit status: 0 nothing was found, 1 a failing case was.\n"
              "Example: judge stress solver.py --problem mouse --html failure.html",
          .options = flags->program.around(
              {{"--seed", "N", "Make the cases from this number (default: a random one)", &flags->seed},
               {"--seconds", "S", "Search for this long (default: 10)", &flags->seconds},
               {"--save", "FILE", "Write the case to this new file (default: into the cache)", &flags->save},
               {"--json", "", "Print the finding as JSON, and nothing else", &flags->json},
               {"--html", "FILE", "If a case is found, write a page with its replay", &flags->html}}),
          .action = [flags] { return stress_program(*flags); }};
}

}  // namespace judge::cli
