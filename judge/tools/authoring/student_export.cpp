#include <fmt/format.h>

#include <algorithm>

#include "judge/base/json.hpp"
#include "judge/tools/authoring/export.hpp"

namespace judge::tools {
namespace {

std::string settings_for_samples(const model::Pack& pack) {
  const fs::path file = pack.root / "judge.json";
  json::object settings =
      fs::exists(file) ? base::parse_json(base::read_file(file), file.string()).as_object() : json::object();
  settings.erase("repeat");
  settings["samples_only"] = true;
  return base::to_json_text(settings) + '\n';
}

}  // namespace

Export student_export(const model::Pack& pack, Seconds time_limit) {
  Export out;
  // Only the listed paths are exported, because a folder that this code does not know may hold solutions.
  for (const char* name : {"problem.yaml", "statement", "problem_statement", "attachments", "include",
                           "data/sample", "data/testdata.yaml", "data/test_group.yaml", "output_validator",
                           "output_validators", "graders", "static_validator"}) {
    out.draft.copy(name, pack.root / name);
  }
  out.draft.put("judge.json", settings_for_samples(pack));
  out.draft.put(".timelimit", fmt::format("{}\n", time_limit.count()));
  if (!model::programs_of(pack.checking).empty()) {
    out.notes.emplace_back(
        "It holds the output validator, which the samples need. See that it gives away no solution.");
  }
  if (std::ranges::none_of(pack.tests,
                           [](const model::TestCase& test) { return test.name.starts_with("sample/"); })) {
    out.notes.emplace_back("The pack has no samples, so students can read this copy but not judge with it.");
  }
  return out;
}

}  // namespace judge::tools
