#include <fmt/format.h>

#include <memory>

#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/cli/commands.hpp"
#include "judge/model/pack/catalog.hpp"
#include "judge/tools/authoring/scaffold.hpp"
#include "judge/cli/seed_option.hpp"

namespace judge::cli {
namespace {

struct NewRequest {
  std::string folder;
  bool interactive = false;
  std::string from;
  std::string seed;
};

void make_private_copy(const NewRequest& request) {
  if (request.interactive)
    throw base::UserError("give --from or --interactive, not both: a copy keeps its kind");
  const std::uint64_t seed = chosen_seed(request.seed, 8);  // students could try small seeds one by one
  const model::Pack pack = model::load_pack(model::find_pack(request.from));
  const tools::PrivateCopy copy = tools::private_copy(pack, seed);
  copy.draft.write_to(request.folder);
  fmt::print("Copied {} to {} with seed {}: {} of its {} differ from the original's.\n",
             base::printable(pack.name), base::printable(request.folder), seed, copy.fresh_tests,
             base::counted(copy.secret_tests, "secret test"));
  if (copy.fresh_tests == 0) fmt::print("So this copy's tests are no more secret than the original's.\n");
}

int make_new_pack(const NewRequest& request) {
  if (request.folder.empty()) throw base::UserError("the pack needs a name");
  if (request.from.empty()) {
    if (!request.seed.empty()) throw base::UserError("--seed is for --from, as in: --from mouse --seed 7");
    const std::string name = (fs::absolute(request.folder) / "").lexically_normal().parent_path().filename();
    tools::scaffold_pack(name, request.interactive).write_to(request.folder);
    fmt::print("Made {} pack in {}.\n", request.interactive ? "an interactive" : "a batch",
               base::printable(request.folder));
  } else {
    make_private_copy(request);
  }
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
          .summary = "Start a problem pack, or copy a bundled one with secret tests of your own",
          .footer =
              "Examples:\n  judge new largest\n  judge new guess --interactive\n"
              "  judge new mouse2027 --from mouse --seed 8675309",
          .options = {{"NAME", "", "The folder to make", &request->folder, true},
                      {"--interactive", "", "With an oracle that talks to the submission (default: batch)",
                       &request->interactive},
                      {"--from", "PACK", "Copy this bundled pack, with fresh secret tests", &request->from},
                      {"--seed", "N", "Make those tests from this number (default: a random one)",
                       &request->seed}},
          .action = [request] { return make_new_pack(*request); }};
}

}  // namespace judge::cli
