#include <fmt/format.h>

#include <memory>

#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/print_error.hpp"
#include "judge/base/words.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/interrupt.hpp"
#include "judge/cli/seed_option.hpp"
#include "judge/model/pack/catalog.hpp"
#include "judge/tools/authoring/scaffold.hpp"
#include "judge/tools/authoring/suite_pack.hpp"
#include "judge/tools/generate/generate.hpp"

namespace judge::cli {
namespace {

struct NewRequest {
  std::string folder;
  bool interactive = false;
  std::string language;
  std::string from;
  std::string seed;
  tools::SuiteRequest suite;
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

// Returns whether the solution passes.
bool make_suite_pack(const NewRequest& request, const engine::EngineOptions& options) {
  if (request.suite.tests.empty() || request.suite.solution.empty())
    throw base::UserError("a pack of unit tests needs both --tests and --solution");
  if (request.interactive || !request.from.empty() || !request.seed.empty())
    throw base::UserError("--tests does not go with --interactive, --from or --seed");
  const tools::SuitePack made = tools::write_suite_pack(options, request.suite, request.folder);
  fmt::print("Made a pack in {}.\n{}\n", base::printable(request.folder),
             base::printable(base::join(made.lines, "\n")));
  std::fflush(stdout);
  if (!made.failures.empty()) base::print_error("judge: {}\n", base::printable(made.failures));
  return made.failures.empty();
}

bool asks_for_suite(const tools::SuiteRequest& suite) {
  return !(suite.tests + suite.solution + suite.starter).empty() || !suite.flags.empty() ||
         !suite.libraries.empty() || suite.same_process || suite.include_disabled;
}

int make_new_pack(const NewRequest& request) {
  if (request.folder.empty()) throw base::UserError("the pack needs a name");
  if (!request.language.empty() && !request.interactive)
    throw base::UserError("--language is the oracle's, so it needs --interactive");
  const InterruptWatch interrupt;
  if (!asks_for_suite(request.suite)) {
    (request.from.empty() ? make_scaffold : make_private_copy)(request, {.stop = interrupt.token()});
  } else if (!make_suite_pack(request, {.stop = interrupt.token()})) {
    return 1;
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
  return {
      .name = "new",
      .summary = "Start a problem pack, make one of your unit tests, or copy one with fresh secret tests",
      .footer =
          "Examples:\n  judge new largest\n  judge new guess --interactive\n"
          "  judge new stack --tests tests/ --solution src/\n"
          "  judge new mouse2027 --from mouse --seed 8675309",
      .options =
          {{"NAME", "", "The folder to make", &request->folder, true},
           {"--interactive", "", "With an oracle that talks to the submission (default: batch)",
            &request->interactive},
           {.names = "--language",
            .placeholder = "L",
            .help = "The oracle's language (default: python)",
            .target = &request->language,
            .choices = {"python", "cpp"}},
           {"--from", "PACK", "Copy this pack, with fresh secret tests", &request->from},
           {"--seed", "N", "Make those tests from this number (default: a random one)", &request->seed},
           {"--tests", "DIR", "Make it of these unit tests: pytest, unittest, GoogleTest, Catch2 or JUnit",
            &request->suite.tests},
           {"--solution", "DIR", "The solution that passes those tests", &request->suite.solution},
           {"--starter", "DIR", "The files that students start from", &request->suite.starter},
           {"--library", "NAME",
            "A library of this machine's to allow: numpy, gson.jar or -lgmp; may be repeated",
            &request->suite.libraries},
           {"--flag", "FLAG", "A flag for the compiler or pytest, as in --flag=-DALL; may be repeated",
            &request->suite.flags},
           {"--include-disabled", "", "Also run the cases that the suite marks as disabled",
            &request->suite.include_disabled},
           {"--same-process", "", "Run a Python suite in the submission's process, which protects it less",
            &request->suite.same_process}},
      .action = [request] { return make_new_pack(*request); }};
}

}  // namespace judge::cli
