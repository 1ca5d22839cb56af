#include "judge/model/pack/test_settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/model/error.hpp"
#include "judge/model/pack/readers.hpp"
#include "judge/model/pack/tolerance.hpp"

namespace judge::model {
namespace {

const Words kCaseKeys{"args",
                      "input_validator_args",
                      "output_validator_args",
                      "input_validator_flags",
                      "output_validator_flags",
                      "input_visualizer_args",
                      "output_visualizer_args",
                      "answer_validator_args",
                      "full_feedback",
                      "hint",
                      "description"};
const Words kLegacyKeys{"on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range"};
const Words kGroupKeys{
    "max_score", "score_aggregation", "require_pass", "static_validation_score", "static_validator_args",
    "scoring"};

Words joined(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// For each of kGroupKeys, what a legacy pack that has it likely means.
constexpr std::array<std::pair<const char*, const char*>, 6> kLegacyCounterparts{
    {{"max_score", "accept_score or range"},
     {"score_aggregation", "grader_flags"},
     {"require_pass", "on_reject"},
     {"static_validation_score", "accept_score"},
     {"static_validator_args", "output_validator_flags"},
     {"scoring", "grading"}}};

Yaml read_settings_file(Pack& pack, const fs::path& file) {
  if (!fs::exists(file)) return {.file = file};
  Yaml yaml = Yaml::parse(with_constants(pack, base::read_text(file)), file);
  for (const std::string& repeat : yaml.repeated_keys()) warn(pack, repeat, Bearing::on_scores);
  return yaml;
}

// The legacy format gives one validator its flags as {name: NAME, flags: FLAGS}.
bool is_name_and_flags(const Yaml& yaml) {
  return yaml.kind == Yaml::Kind::map && yaml.key.ends_with("_flags") &&
         yaml["name"].kind == Yaml::Kind::scalar && std::ranges::all_of(yaml.items, [](const Yaml& item) {
           return item.key == "name" || item.key == "flags";
         });
}

// Nothing if one of the programs has this name.
std::string complaint_about_name(const std::string& name, const std::vector<fs::path>& programs) {
  Words names;
  for (const fs::path& program : programs) {
    if (name == program.stem() || name == program.filename()) return {};
    names.push_back(program.stem());
  }
  return fmt::format("names {}, which is no validator of this pack.{}", base::quote(name),
                     base::suggestion(name, names));
}

Words output_validator_arguments(const Pack& pack, const Yaml& flags) {
  if (!is_name_and_flags(flags)) return flags.words();
  const std::vector<fs::path> programs = programs_of(pack.checking);
  if (programs.size() > 1)
    flags.fail("names one of several output validators, which is not supported; give the flags alone");
  const std::string complaint = complaint_about_name(flags["name"].text(), programs);
  if (!programs.empty() && !complaint.empty()) flags.fail(complaint);
  return flags["flags"].words();
}

std::map<std::string, Words> input_validator_arguments(Pack& pack, const Yaml& flags) {
  if (flags.kind != Yaml::Kind::map) return {{"", flags.words()}};
  std::map<std::string, Words> by_name;
  if (is_name_and_flags(flags)) {
    by_name[flags["name"].text()] = flags["flags"].words();
  } else {
    for (const Yaml& one : flags.items) by_name[one.key] = one.words();
  }
  for (const auto& [name, words] : by_name) {
    const std::string complaint = complaint_about_name(name, pack.input_validators);
    if (!complaint.empty() && !pack.samples_only) warn(pack, flags.remark(complaint));
  }
  return by_name;
}

}  // namespace

bool uses_legacy_groups(const Pack& pack) {
  if (pack.format != Format::draft || !fs::is_directory(pack.root / "data"))
    return pack.format == Format::legacy;
  return std::any_of(fs::recursive_directory_iterator(pack.root / "data"), {},
                     [](const fs::directory_entry& entry) {
                       if (entry.path().filename() != "testdata.yaml") return false;
                       const Yaml yaml = Yaml::read(entry);
                       return std::ranges::any_of(
                           kLegacyKeys, [&](const std::string& key) { return static_cast<bool>(yaml[key]); });
                     });
}

// The draft format calls the file testdata.yaml too.
Yaml read_group_settings(Pack& pack, const std::string& path) {
  const fs::path modern = pack.root / "data" / path / "test_group.yaml";
  const fs::path legacy = pack.root / "data" / path / "testdata.yaml";
  if (pack.scoring.is_legacy() && fs::exists(modern)) {
    throw PackError(modern.string() +
                    ": a legacy pack calls this testdata.yaml; rename it, or state "
                    "`problem_format_version: 2025-09` in problem.yaml");
  }
  if (fs::exists(legacy) && fs::exists(modern))
    warn(pack, legacy.string() + " is ignored, since test_group.yaml lies beside it", Bearing::on_scores);
  Yaml yaml = read_settings_file(pack, fs::exists(legacy) && !fs::exists(modern) ? legacy : modern);
  for (const auto& [key, likely] : kLegacyCounterparts) {
    if (pack.format == Format::legacy && std::ranges::count(yaml.items, key, &Yaml::key) > 0)
      ignore_newer_key(pack, yaml, key, likely);
  }
  yaml.allow_only(joined(pack.scoring.is_legacy() ? kLegacyKeys : kGroupKeys, kCaseKeys));
  return yaml;
}

Yaml read_test_settings(Pack& pack, const std::string& name) {
  if (pack.format == Format::legacy) return {};
  Yaml yaml = read_settings_file(pack, pack.root / "data" / (name + ".yaml"));
  yaml.allow_only(kCaseKeys);
  return yaml;
}

Yaml parse_test_settings(const Pack& pack, const std::string& text, const fs::path& file) {
  Yaml yaml = Yaml::parse(with_constants(pack, text), file);
  yaml.allow_only(kCaseKeys);
  return yaml;
}

void check_validator_arguments(Pack& pack, const Words& arguments, const Yaml& at) {
  if (const oracles::Registration* oracle = oracle_of(pack.checking);
      oracle != nullptr && !arguments.empty()) {
    warn(pack,
         at.remark(fmt::format("is ignored, since the built-in oracle {} takes no arguments", oracle->name)),
         Bearing::on_scores);
  }
  if (!std::holds_alternative<DefaultComparison>(pack.checking)) return;
  try {
    parse_tolerance(arguments, pack.format == Format::v2025_09);
  } catch (const PackError& error) {
    at.fail(error.what());
  }
}

void apply_test_settings(Pack& pack, TestCase& test, const Yaml& yaml) {
  if (yaml["args"]) test.arguments = yaml["args"].words();
  for (const Yaml& flags : {yaml["output_validator_flags"], yaml["output_validator_args"]}) {
    if (!flags) continue;
    test.validator_arguments = joined(pack.validator_flags, output_validator_arguments(pack, flags));
    check_validator_arguments(pack, test.validator_arguments, flags);
  }
  for (const Yaml& flags : {yaml["input_validator_flags"], yaml["input_validator_args"]}) {
    if (flags) test.input_validator_arguments = input_validator_arguments(pack, flags);
  }
  test.secret = !yaml["full_feedback"].boolean().value_or(!test.secret);
  test.hint = yaml["hint"].text(test.hint);
}

}  // namespace judge::model
