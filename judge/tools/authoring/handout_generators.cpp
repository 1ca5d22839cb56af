#include "judge/tools/authoring/handout_generators.hpp"

#include <fmt/format.h>

#include "judge/base/digest.hpp"
#include "judge/base/error.hpp"
#include "judge/base/json.hpp"
#include "judge/model/generators/case_settings.hpp"
#include "judge/tools/generate/generators.hpp"

namespace judge::tools {
namespace {

json::array word_array(const Words& words) { return json::array(words.begin(), words.end()); }

// How the test is run, wherever that was stated. Its other settings, such as a description, may be secret.
json::object run_settings(const model::Pack& pack, const model::TestCase& test) {
  const bool legacy = pack.format == model::Format::legacy;
  const Words own(test.validator_arguments.begin() + std::ssize(pack.validator_flags),
                  test.validator_arguments.end());
  json::object settings;
  if (!test.arguments.empty()) settings["args"] = word_array(test.arguments);
  if (!own.empty()) settings[legacy ? "output_validator_flags" : "output_validator_args"] = word_array(own);
  json::object by_validator;
  for (const auto& [name, words] : test.input_validator_arguments) by_validator[name] = word_array(words);
  if (!by_validator.empty()) {
    settings[legacy ? "input_validator_flags" : "input_validator_args"] =
        by_validator.contains("") ? by_validator[""] : json::value(by_validator);
  }
  return settings;
}

void require_salt(const model::CaseRule& rule) {
  if (!rule.is_secret() || rule.salted) return;
  throw base::UserError(
      fmt::format("{}: the seed of {} follows from its command alone, so a student with the generator could "
                  "make that test. Put "
                  "`random_salt: \"{}\"` at the top of the file, and run `judge generate`",
                  rule.place, rule.name, base::random_hex(8)));
}

}  // namespace

// JSON is YAML too, whatever the commands hold.
HandoutGenerators handout_generators(const model::Pack& pack, const std::string& solution) {
  if (!model::has_generators(pack))
    throw base::UserError(fmt::format("--generators: {} has no {}", pack.name, model::kGeneratorsFile));
  const model::GeneratorRules rules = model::read_generator_rules(pack);
  model::CaseSettings settings(pack, rules);
  HandoutGenerators handout;
  json::object programs;
  std::set<std::string> seen;
  std::string entries;
  for (const model::CaseRule& rule : rules.cases) {
    if (!rule.command || !rule.command->uses_seed()) continue;
    require_salt(rule);
    if (!rule.makes_fresh_cases() || rule.original) continue;
    json::object test{{"generate", rule.command->text()}};
    const base::TempDir files;
    if (rule.texts.contains(".yaml"))
      base::write_file(case_file(files.path(), ".yaml"), rule.texts.at(".yaml"));
    if (rule.links.contains(".ans")) test["ans"] = {{"link", rule.links.at(".ans").substr(1)}};
    const std::string entry =
        base::to_json_text({{"testdata.yaml", run_settings(pack, settings.of(rule.name, files.path()))},
                            {"data", {{"case", test}}}});
    if (!seen.insert(entry).second) continue;
    entries += fmt::format("      command-{:03}: {}\n", seen.size(), entry);
    for (const std::string& path : rules.sources_of(rule.command->program)) handout.paths.insert(path);
    if (const auto listed = rules.programs.find(rule.command->program); listed != rules.programs.end())
      programs[listed->first] = word_array(listed->second);
  }
  if (entries.empty())
    throw base::UserError("--generators: no command has {seed}, and one without would give away its test");
  handout.rules = "# The commands that `judge stress` makes cases with.\n";
  if (!solution.empty())
    handout.rules += "solution: " + base::to_json_text(json::value("/" + solution)) + "\n";
  if (!programs.empty()) handout.rules += "generators: " + base::to_json_text(programs) + "\n";
  handout.rules += "data:\n  fuzz:\n    data:\n" + entries;
  return handout;
}

}  // namespace judge::tools
