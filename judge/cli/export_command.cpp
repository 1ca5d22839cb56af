#include <fmt/format.h>

#include <memory>

#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/interrupt.hpp"
#include "judge/engine/engine.hpp"
#include "judge/model/pack/catalog.hpp"
#include "judge/tools/authoring/export.hpp"
#include "judge/tools/authoring/handout_suite.hpp"

namespace judge::cli {
namespace {

struct ExportRequest {
  std::vector<std::string> packs;
  bool student = false;
  bool kattis = false;
  tools::StressParts stress;
  std::string out = "export";
};

Seconds settled_time_limit(const model::Pack& pack) {
  if (pack.limits.time) return *pack.limits.time;
  const InterruptWatch watch;
  return engine::Engine({.stop = watch.token()}).time_limit(pack);
}

int export_packs(const ExportRequest& request) {
  if (request.student == request.kattis) throw base::UserError("give either --student or --kattis");
  if (request.student && request.packs.empty())
    throw base::UserError("name the pack, as in: judge export --student mouse");
  if (request.stress.generators && !request.student) throw base::UserError("--generators is for --student");
  if (!request.stress.solution.empty() && !request.stress.generators)
    throw base::UserError("--solution is for --generators");
  for (const std::string& name : request.packs.empty() ? tools::kattis_exportable() : request.packs) {
    const model::Pack pack = model::load_pack(model::find_pack(name));
    const fs::path folder = fs::path(request.out) / pack.name;
    tools::require_vacant(folder);
    const tools::Export made = request.kattis
                                   ? tools::kattis_export(pack)
                                   : tools::student_export(pack, settled_time_limit(pack), request.stress);
    if (model::suite_of(pack.checking) != nullptr) {
      const InterruptWatch watch;
      engine::Engine engine({.stop = watch.token()});
      tools::check_handout_suite(engine, pack, made);
    }
    made.draft.write_to(folder);
    fmt::print("Wrote {}\n", base::printable(folder.string()));
    for (const std::string& note : made.notes) fmt::print("  {}\n", base::printable(note));
  }
  return 0;
}

}  // namespace

Command export_command() {
  const auto request = std::make_shared<ExportRequest>();
  return {
      .name = "export",
      .summary = "Write a pack for students, or as a standard package for another judge",
      .footer = "Examples:\n  judge export --student ./mouse2027 --out handout\n  judge export --kattis",
      .options = {{"PACK", "", "Names or folders (default with --kattis: mouse, river and tiles)",
                   &request->packs},
                  {"--student", "", "Leave out the secret tests and the solutions", &request->student},
                  {"--generators", "", "With --student: add the generators, for `judge stress`",
                   &request->stress.generators},
                  {"--solution", "PATH", "With --generators: add this solution, which gives the answers",
                   &request->stress.solution},
                  {"--kattis", "", "Make the built-in oracle the package's own validator", &request->kattis},
                  {"-o,--out", "DIR", "Each pack goes to DIR/NAME (default: export)", &request->out}},
      .action = [request] { return export_packs(*request); }};
}

}  // namespace judge::cli
