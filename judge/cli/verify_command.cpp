#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/engine_options.hpp"
#include "judge/cli/interrupt.hpp"
#include "judge/model/pack/catalog.hpp"
#include "judge/model/pack/examples.hpp"
#include "judge/report/terminal.hpp"
#include "judge/tools/verify/output.hpp"
#include "judge/tools/verify/verify.hpp"

namespace judge {
namespace {

struct VerifyFlags {
  std::string pack;
  bool json = false;
  EngineFlags engine;
};

Verification verify_with_progress(const VerifyFlags& flags, const std::stop_token& stop) {
  const Pack pack = load_pack(find_pack(flags.pack));
  EngineOptions options = flags.engine.with(stop);
  options.expected_submissions = read_examples(pack).size();
  Engine engine(options);
  Progress progress(stderr);
  return verify_pack(engine, pack, [&](const std::string& stage) { progress.stage(stage); });
}

int verify(const VerifyFlags& flags) {
  const InterruptWatch interrupt;
  const Verification verification = verify_with_progress(flags, interrupt.token());
  flags.json ? fmt::print("{}\n", to_json_text(to_json(verification))) : print_verification(verification);
  const auto failed = [](const ExampleCheck& check) {
    return check.result && check.result->verdict == Verdict::JE;
  };
  if (std::ranges::any_of(verification.examples, failed)) return 3;
  return verification.ok() ? 0 : 1;
}

}  // namespace

Command verify_command() {
  const auto flags = std::make_shared<VerifyFlags>();
  return {
      .name = "verify",
      .summary = "Check a pack's data, and hold its example submissions to their verdicts",
      .footer = "Exit status: 0 verified, 1 a mismatch or invalid data, 3 the pack cannot be read or run.",
      .options =
          flags->engine.after({{"PACK", "", "A pack's name, folder or archive", &flags->pack, true},
                               {"--json", "", "Print the findings as JSON, and nothing else", &flags->json}}),
      .action = [flags] { return verify(*flags); }};
}

}  // namespace judge
