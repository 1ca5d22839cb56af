#include <fmt/format.h>

#include <memory>

#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/interrupt.hpp"
#include "judge/cli/seed_option.hpp"
#include "judge/model/pack/catalog.hpp"
#include "judge/tools/authoring/scaffold.hpp"
#include "judge/tools/generate/generate.hpp"

namespace judge::cli {
namespace {

struct NewRequest {
  std::string folder;
  bool interactive = false;
  std::string language;
  std::string from;
  std::string seed;
};

void make_private_copy(const NewRequest& request, const engine::EngineOptions& options) {
  if (request.interactive)
    throw base::UserError("give --from or --interactive, not both: a copy keeps its kind");
  const std::uint64_t seed = chosen_seed(request.seed, 8);  // students could try small seeds one by one
  const model::Pack pack = model::load_pack(model::find_pack(request.from), model::TestData::optional);
  const tools::Freshness copy = tools::write_private_copy(options, pack, seed, request.folder);
  for (const std::string& warning : copy.warnings) fmt::print("warning: {}\n", base::printable(warning));
  fmt::print("Copied {} to {} with seed {}: {} of its {} differ from the original's.\n",
             base::printable(pack.name), base::printable(request.folder), seed, copy.fresh_tests,
             base::counted(copy.secret_tests, "secret test"));
  if (copy.fresh_tests == 0) fmt::print("So this copy's tests are no more secret than the original's.\n");
}

void make_scaffold(const NewRequest& request, const engine::EngineOptions& options) {
  if (!request.seed.empty()) throw base::UserError("--seed is for --from, as in: --from mouse --seed 7");
  const tools::Scaffold oracle =
      request.language == "cpp" ? tools::Scaffold::cpp_oracle : tools::Scaffold::python_oracle;
  const std::string name = (fs::absolute(request.folder) / "").lexically_normal().parent_path().filename();
  tools::scaffold_pack(name, request.interactive ? oracle : tools::Scaffold::batch).write_to(request.folder);
  fmt::print("Made {} pack in {}.\n", request.interactive ? "an interactive" : "a batch",
             base::printable(request.folder));
  try {
    engine::Engine engine(options);
    tools::generate_data(engine, model::load_pack(request.folder));
  } catch (const std::runtime_error& error) {
    // A pack can be written on a machine that cannot judge.
    fmt::print("warning: its generators could not run here, so run `judge generate` on it later. {}\n",
               base::printable(error.what()));
  }
}

int make_new_pack(const NewRequest& request) {
  if (request.folder.empty()) throw base::UserError("the pack needs a name");
  if (!request.language.empty() && !request.interactive)
    throw base::UserError("--language is the oracle's, so it needs --interactive");
  const InterruptWatch interrupt;
  (request.from.empty() ? make_scaffold : make_private_copy)(request, {.stop = interrupt.token()});
  // A bare name could be taken for a bundled pack's.
  const std::string path =
      fs::path(request.folder).has_parent_path() ? request.folder : "./" + request.folder;
  fmt::print("Check it, now and after each change, with: judge verify {}\n",
             base::printable(base::shell_word(path)));
  return 0;
}

}  // namespace

Command new_command() {
  const auto request = std::make_shared<NewRequest>();
  return {.name = "new",
          .summary = "Start a problem pack, or copy one with secret tests of your own",
          .footer =
              "Examples:\n  judge new largest\n  judge new guess --interactive\n"
              "  judge new mouse2027 --from mouse --seed 8675309",
          .options = {{"NAME", "", "The folder to make", &request->folder, true},
                      {"--interactive", "", "With an oracle that talks to the submission (default: batch)",
                       &request->interactive},
                      {.names = "--language",
                       .placeholder = "L",
                       .help = "The oracle's language (default: python)",
                       .target = &request->language,
                       .choices = {"python", "cpp"}},
                      {"--from", "PACK", "Copy this pack, with fresh secret tests", &request->from},
                      {"--seed", "N", "Make those tests from this number (default: a random one)",
                       &request->seed}},
          .action = [request] { return make_new_pack(*request); }};
}

}  // namespace judge::cli
