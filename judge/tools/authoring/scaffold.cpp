#include "judge/tools/authoring/scaffold.hpp"

#include <fmt/format.h>

#include "judge/base/digest.hpp"
#include "judge/base/error.hpp"
#include "judge/base/json.hpp"
#include "judge/base/places.hpp"
#include "judge/base/words.hpp"
#include "oracles/registry.hpp"

namespace judge::tools {
namespace {

std::string random_uuid() {
  const std::string hex = base::random_hex(15);
  return fmt::format("{}-{}-4{}-8{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 3),
                     hex.substr(15, 3), hex.substr(18));
}

// A copy gets a new uuid, because the format counts a problem with other tests as another problem.
std::string with_new_uuid(const std::string& metadata) {
  std::string text;
  for (const std::string_view line : base::split(metadata, '\n')) {
    text += (line.starts_with("uuid:") ? "uuid: " + random_uuid() : std::string(line)) + '\n';
  }
  return text;
}

}  // namespace

Draft scaffold_pack(const std::string& name, bool interactive) {
  const fs::path model = base::data_path("templates") / (interactive ? "interactive" : "batch");
  Draft draft;
  draft.copy("", model);
  // A JSON string is a YAML string too, whatever the name holds.
  draft.put("problem.yaml", base::replace_all(with_new_uuid(base::read_text(model / "problem.yaml")), "NAME",
                                              base::to_json_text(json::value(name))));
  const std::string statement = "statement/problem.en.md";
  draft.put(statement, base::replace_all(base::read_text(model / statement), "NAME", name));
  return draft;
}

PrivateCopy private_copy(const model::Pack& pack, std::uint64_t seed) {
  const oracles::Registration* oracle = model::oracle_of(pack.checking);
  if (oracle == nullptr) {
    throw base::UserError(
        fmt::format("{} has no built-in oracle, so the judge cannot make tests for it; copy its "
                    "folder instead",
                    pack.name));
  }
  PrivateCopy copy;
  copy.draft.copy("", pack.root);
  copy.draft.copy("submissions", pack.submissions);
  copy.draft.remove("submissions/expected.json");  // its scores are for the original tests
  copy.draft.put("problem.yaml", with_new_uuid(base::read_text(pack.root / "problem.yaml")));
  for (const auto& [name, text] : oracle->generate(seed)) {
    if (!name.starts_with("secret/")) continue;
    const fs::path original = pack.root / "data" / name;
    ++copy.secret_tests;
    copy.fresh_tests += fs::exists(original) && base::read_text(original) == text ? 0 : 1;
    copy.draft.put("data/" + name, text);
  }
  return copy;
}

}  // namespace judge::tools
