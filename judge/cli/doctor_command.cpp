#include <fmt/format.h>

#include <memory>

#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/parallel.hpp"
#include "judge/base/places.hpp"
#include "judge/base/words.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/engine_options.hpp"
#include "judge/cli/interrupt.hpp"
#include "judge/engine/build/toolchain.hpp"
#include "judge/engine/examples.hpp"
#include "judge/engine/resources.hpp"
#include "judge/report/style.hpp"
#include "judge/tools/doctor.hpp"

namespace judge {
namespace {

struct DoctorFlags {
  bool json = false;
  EngineFlags engine;
};

int examine(const DoctorFlags& flags) {
  const InterruptWatch interrupt;
  Engine engine(flags.engine.with(interrupt.token()));
  const std::string tier = engine.sandbox_tier();
  const std::vector<std::pair<std::string, std::vector<Diagnosis>>> sections{
      {"tiers", diagnose_tiers()},
      {"protections", diagnose_protections(engine.workshop())},
      {"languages", diagnose_languages(engine)}};

  const Style style(stdout);
  json::object report{{"schema", 1}, {"sandbox", tier}};
  std::string text = fmt::format("Sandbox: {}\n", style.bold(tier));
  for (const auto& [title, diagnoses] : sections) {
    json::array& listed = report[title].emplace_array();
    text += "\n" + style.bold(title) + "\n";
    for (const auto& [name, ok, detail] : diagnoses) {
      listed.push_back({{"name", name}, {"ok", ok}, {"detail", detail}});
      text += fmt::format("  {}  {:<13} {}\n", ok ? style.good("ok") : style.warning("no"), name,
                          replace_all(printable(detail), "\n", "\n" + std::string(20, ' ')));
    }
  }
  fmt::print("{}", flags.json ? to_json_text(report) + "\n" : text);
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

}  // namespace judge
