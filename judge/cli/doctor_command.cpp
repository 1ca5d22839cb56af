#include <fmt/format.h>

#include <memory>

#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/engine_options.hpp"
#include "judge/cli/interrupt.hpp"
#include "judge/report/style.hpp"
#include "judge/tools/doctor.hpp"

namespace judge::cli {
namespace {

struct DoctorFlags {
  bool json = false;
  EngineFlags engine;
};

int examine(const DoctorFlags& flags) {
  const InterruptWatch interrupt;
  engine::Engine engine(flags.engine.with(interrupt.token()));
  const std::string tier = engine.sandbox_tier();
  const std::vector<std::pair<std::string, std::vector<tools::Diagnosis>>> sections{
      {"tiers", tools::diagnose_tiers()},
      {"protections", tools::diagnose_protections(engine.resources())},
      {"languages", tools::diagnose_languages(engine)}};

  const report::Style style(stdout);
  json::object report{{"schema", 1}, {"sandbox", tier}};
  std::string text = fmt::format("Sandbox: {}\n", style.bold(tier));
  for (const auto& [title, diagnoses] : sections) {
    json::array& listed = report[title].emplace_array();
    text += "\n" + style.bold(title) + "\n";
    for (const auto& [name, ok, detail] : diagnoses) {
      listed.push_back({{"name", name}, {"ok", ok}, {"detail", detail}});
      text += fmt::format("  {}  {:<13} {}\n", ok ? style.good("ok") : style.warning("no"), name,
                          base::replace_all(base::printable(detail), "\n", "\n" + std::string(20, ' ')));
    }
  }
  fmt::print("{}", flags.json ? base::to_json_text(report) + "\n" : text);
  return 0;
}

}  // namespace

Command doctor_command() {
  const auto flags = std::make_shared<DoctorFlags>();
  return {.name = "doctor",
          .summary = "Show the sandbox and its protections, and prove each language",
          .footer =
              "Each language builds and runs a hello-world in the sandbox. Exit status 3 means that no "
              "sandbox works.",
          .options = flags->engine.after({{"--json", "", "Print the findings as JSON", &flags->json}}),
          .action = [flags] { return examine(*flags); }};
}

}  // namespace judge::cli
