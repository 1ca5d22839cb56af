#include <fmt/format.h>

#include <memory>

#include "judge/base/json.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/engine_options.hpp"
#include "judge/cli/interrupt.hpp"
#include "judge/model/pack/catalog.hpp"
#include "judge/report/terminal.hpp"
#include "judge/tools/generate/generate.hpp"

namespace judge::cli {
namespace {

struct GenerateFlags {
  std::string pack;
  bool json = false;
  EngineFlags engine;
};

tools::Generation generate_with_progress(const GenerateFlags& flags) {
  const InterruptWatch interrupt;
  const model::Pack pack = model::load_pack(model::find_pack(flags.pack), model::TestData::optional);
  engine::Engine engine(flags.engine.with(interrupt.token()));
  report::Progress progress(stderr);
  return tools::generate_data(engine, pack, [&](const std::string& stage) { progress.stage(stage); });
}

int generate_tests(const GenerateFlags& flags) {
  const tools::Generation generation = generate_with_progress(flags);
  fmt::print("{}", flags.json ? base::to_json_text(tools::to_json(generation)) + "\n"
                              : tools::summary_of(generation));
  return 0;
}

}  // namespace

Command generate_command() {
  const auto flags = std::make_shared<GenerateFlags>();
  return {.name = "generate",
          .summary = "Build a pack's test data from its generators, or list its suite's cases",
          .footer =
              "A test that was made or edited by hand is never replaced.\nExample: judge generate ./largest",
          .options = flags->engine.after(
              {{"PACK", "", "A pack's name or folder", &flags->pack, true},
               {"--json", "", "Print what changed as JSON, and nothing else", &flags->json}}),
          .action = [flags] { return generate_tests(*flags); }};
}

}  // namespace judge::cli
