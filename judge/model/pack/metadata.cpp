#include <fmt/format.h>

#include <algorithm>

#include "judge/base/words.hpp"
#include "judge/model/error.hpp"
#include "judge/model/pack/readers.hpp"
#include "judge/model/pack/test_settings.hpp"

namespace judge::model {
namespace {

// The keys of both format versions are accepted in either, because tools have long mixed them.
void check_keys(const Yaml& yaml) {
  yaml.allow_only({"problem_format_version",
                   "type",
                   "name",
                   "uuid",
                   "version",
                   "author",
                   "credits",
                   "source",
                   "source_url",
                   "license",
                   "rights_owner",
                   "embargo_until",
                   "keywords",
                   "limits",
                   "languages",
                   "allow_file_writing",
                   "constants",
                   "validation",
                   "validator_flags",
                   "grading",
                   "scoring"});
  yaml["limits"].allow_only({"time_limit", "time_resolution", "time_multiplier", "time_safety_margin",
                             "time_multipliers", "memory", "output", "code", "compilation_time",
                             "compilation_memory", "validation_time", "validation_memory",
                             "validation_output", "validation_passes"});
  yaml["limits"]["time_multipliers"].allow_only({"ac_to_time_limit", "time_limit_to_tle"});
}

// A key that only the newer format has, with a value that it cannot have there, is a slip for a legacy key.
void ignore_slips(Pack& pack, Yaml& yaml) {
  if (yaml["scoring"] && yaml["scoring"].kind != Yaml::Kind::map)
    ignore_newer_key(pack, yaml, "scoring", "`type: scoring` or grading");
  const std::string version = yaml["version"].scalar;
  if (version == "2025-09" || version == "2023-07-draft")
    ignore_newer_key(pack, yaml, "version", "problem_format_version");
  for (Yaml& limits : yaml.items) {
    if (limits.key != "limits" || limits.kind != Yaml::Kind::map) continue;
    if (limits["time_multipliers"] && limits["time_multipliers"].kind != Yaml::Kind::map)
      ignore_newer_key(pack, limits, "time_multipliers", "time_multiplier");
  }
}

Format read_format(const Yaml& version) {
  const std::string name = version.one_of(
      {"legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09"}, "legacy");
  if (name.starts_with("legacy")) return Format::legacy;
  return name == "2025-09" ? Format::v2025_09 : Format::draft;
}

// What problem.yaml says of the pack's output validator.
struct StatedValidator {
  bool custom = false;
  bool interactive = false;
};

StatedValidator read_type(Pack& pack, const Yaml& yaml) {
  StatedValidator stated;
  Scoring& scoring = pack.scoring;
  for (const Yaml& field : {yaml["type"], yaml["validation"]}) {
    for (const std::string& word : field.words()) {
      Yaml one = field;
      one.kind = Yaml::Kind::scalar;
      one.scalar = word;
      if (word == "submit-answer")
        field.fail("is submit-answer, which is not supported: this judge runs programs");
      one.one_of(field.key == "type" ? Words{"pass-fail", "scoring", "interactive", "multi-pass"}
                                     : Words{"default", "custom", "interactive", "score", "multi-pass"},
                 "");
      if (word == "scoring" && scoring.is_pass_fail()) scoring.points = Scoring::Points::by_test;
      if (word == "score") scoring.points = Scoring::Points::by_validator;
      stated.interactive |= word == "interactive";
      if (word == "multi-pass") pack.limits.passes = 2;
      stated.custom |= word == "custom" || word == "interactive" || word == "multi-pass";
    }
  }
  if (!scoring.is_pass_fail() && std::ranges::count(yaml["type"].words(), "pass-fail") > 0) {
    yaml["type"].fail("cannot be both pass-fail and scoring; remove one");
  }
  for (const char* key : {"grading", "scoring"})
    scoring.lower_is_better |= yaml[key]["objective"].one_of({"min", "max"}, "") == "min";
  if (scoring.lower_is_better && !scoring.is_pass_fail()) {
    warn(pack,
         "problem.yaml has `objective: min`, so a lower score is better, but grades and rankings take a "
         "higher "
         "score for better. Have the validator give more for a better answer",
         Bearing::on_scores);
  }
  return stated;
}

void read_mebibytes(std::uint64_t& bytes, const Yaml& field, double least = 0) {
  const auto mebibytes = field.positive();
  if (!mebibytes) return;
  if (*mebibytes < least)
    field.fail(fmt::format("is in MiB, and no program can start in less than {}", least));
  bytes = static_cast<std::uint64_t>(*mebibytes * (1 << 20));
}

void read_seconds(Seconds& seconds, const Yaml& field) {
  seconds = Seconds(field.positive().value_or(seconds.count()));
}

void read_limits(Pack& pack, const Yaml& yaml) {
  PackLimits& limits = pack.limits;
  const bool legacy = pack.format == Format::legacy;
  if (const auto time = yaml["time_limit"].positive()) limits.time = Seconds(*time);
  const Yaml multipliers = yaml["time_multipliers"];
  limits.time_multiplier = multipliers["ac_to_time_limit"].positive().value_or(
      yaml["time_multiplier"].positive().value_or(legacy ? 5 : 2));
  limits.tle_margin = multipliers["time_limit_to_tle"].positive().value_or(
      yaml["time_safety_margin"].positive().value_or(legacy ? 2 : 1.5));
  read_seconds(limits.time_resolution, yaml["time_resolution"]);
  read_seconds(limits.compile_time, yaml["compilation_time"]);
  read_seconds(limits.validation_time, yaml["validation_time"]);
  read_mebibytes(limits.memory, yaml["memory"], 4);
  read_mebibytes(limits.output, yaml["output"]);
  read_mebibytes(limits.dialogue, yaml["output"]);
  read_mebibytes(limits.compile_memory, yaml["compilation_memory"], 64);
  read_mebibytes(limits.validation_memory, yaml["validation_memory"], 4);
  read_mebibytes(limits.validation_output, yaml["validation_output"]);
  if (const auto code = yaml["code"].positive()) limits.code = static_cast<std::uint64_t>(*code * 1024);
  if (limits.passes > 1) limits.passes = static_cast<int>(yaml["validation_passes"].positive().value_or(2));
}

// Reads the time limit from the files in which DOMjudge and BAPCtools keep it for a legacy pack.
std::optional<Seconds> time_limit_beside(const Pack& pack) {
  const auto seconds_in = [](const std::string& text, const fs::path& file, int line) {
    const std::string bare =
        base::replace_all(base::replace_all(std::string(base::trim(text)), "'", ""), "\"", "");
    return Seconds(*Yaml{Yaml::Kind::scalar, "timelimit", bare, {}, file, line}.positive());
  };
  if (const fs::path file = pack.root / ".timelimit"; fs::exists(file))
    return seconds_in(base::read_text(file), file, 1);
  const fs::path file = pack.root / "domjudge-problem.ini";
  const std::string text = fs::exists(file) ? base::read_text(file) : "";
  int number = 0;
  for (const std::string_view line : base::split(text, '\n')) {
    ++number;
    const auto sides = base::split(line, '=');
    if (sides.size() == 2 && base::trim(sides[0]) == "timelimit")
      return seconds_in(std::string(sides[1]), file, number);
  }
  return std::nullopt;
}

void read_constants(Pack& pack, const Yaml& constants) {
  for (const Yaml& constant : constants.items) {
    const std::string value = constant.kind == Yaml::Kind::map ? constant["value"].text() : constant.text();
    pack.constants[constant.key] = pack.constants[constant.key + ".value"] = value;
    for (const Yaml& variant : constant.items)
      pack.constants[constant.key + "." + variant.key] = variant.text();
  }
}

// The one program in `folder`: the folder itself, or its only subfolder. Empty if it holds nothing.
fs::path single_program(const fs::path& folder) {
  const std::vector<fs::path> entries = pack_entries(folder);
  if (entries.empty()) return {};
  return entries.size() == 1 && fs::is_directory(entries[0]) ? entries[0] : folder;
}

// The programs in `folder`, without the notes and shared headers that lie among them.
std::vector<fs::path> programs_in(Pack& pack, const fs::path& folder) {
  const Members programs = members_in(folder, [](const fs::path& path) {
    const Words others{"", ".h", ".hpp", ".md", ".txt", ".yaml"};
    return fs::is_directory(path) || std::ranges::count(others, path.extension().string()) == 0;
  });
  for (const std::string& warning : programs.warnings) warn(pack, warning);
  return programs.paths;
}

void read_checking(Pack& pack, const Yaml& yaml, StatedValidator stated) {
  std::vector<fs::path> validators = programs_in(pack, pack.root / "output_validators");
  if (const fs::path one = single_program(pack.root / "output_validator"); !one.empty()) validators = {one};
  if (pack.format == Format::legacy && !stated.custom && !validators.empty()) {
    pack.warnings.emplace_back(
        "the output validator is not used, since problem.yaml lacks `validation: custom`");
    validators.clear();
  }
  const Yaml type = yaml["validation"] ? yaml["validation"] : yaml["type"];
  const bool built_in = oracle_of(pack.checking) != nullptr;
  if (stated.custom && validators.empty() && !built_in) {
    type.fail("needs an output validator; put one in output_validator/");
  }
  if (validators.size() > 1 && (stated.interactive || pack.limits.passes > 1)) {
    type.fail("allows only one output validator; remove the others");
  }
  if (built_in && (!stated.interactive || pack.limits.passes > 1 || !validators.empty())) {
    type.fail("must be interactive, with one pass and no output validator, since judge.json names an oracle");
  }
  if (validators.empty()) return;
  pack.checking = stated.interactive ? Checking(Interactor{validators[0]}) : OutputValidators{validators};
}

void find_programs(Pack& pack) {
  pack.input_validators =
      programs_in(pack, first_existing(pack, {"input_validators", "input_format_validators"}));
  pack.static_validator = single_program(pack.root / "static_validator");
  const std::vector<fs::path> graders = programs_in(pack, pack.root / "graders");
  if (graders.size() > 1)
    throw PackError((pack.root / "graders").string() + ": more than one grader is not supported");
  if (!graders.empty()) pack.grader = graders[0];
}

std::string read_title(const Yaml& name, const std::string& otherwise) {
  if (name.kind != Yaml::Kind::map) return name.text(otherwise);
  return name["en"].text(name.items.empty() ? otherwise : name.items[0].text());
}

void apply_metadata(Pack& pack, Yaml yaml) {
  pack.format = read_format(yaml["problem_format_version"]);
  if (pack.format == Format::legacy) ignore_slips(pack, yaml);
  check_keys(yaml);
  const StatedValidator validator = read_type(pack, yaml);
  pack.title = read_title(yaml["name"], pack.name);
  read_limits(pack, yaml["limits"]);
  if (!pack.limits.time) pack.limits.time = time_limit_beside(pack);
  pack.languages = yaml["languages"].words();
  std::erase(pack.languages, "all");
  read_constants(pack, yaml["constants"]);
  read_checking(pack, yaml, validator);
  find_programs(pack);
  for (const char* key : {"name", "uuid"}) {
    if (pack.format == Format::v2025_09 && !yaml[key])
      pack.warnings.push_back(fmt::format("problem.yaml lacks `{}`", key));
  }
  pack.validator_flags = yaml["validator_flags"].words();
  check_validator_arguments(pack, pack.validator_flags, yaml["validator_flags"]);
}

}  // namespace

void ignore_newer_key(Pack& pack, Yaml& map, const std::string& key, const std::string& likely) {
  warn(pack,
       map[key].remark(fmt::format("is a key of the newer format, and is ignored. Did you mean {}?", likely)),
       Bearing::on_scores);
  std::erase_if(map.items, [&](const Yaml& item) { return item.key == key; });
}

void read_metadata(Pack& pack) {
  const Yaml yaml = Yaml::read(pack.root / "problem.yaml");
  const Words repeats = yaml.repeated_keys();
  for (const std::string& repeat : repeats) warn(pack, repeat, Bearing::on_scores);
  if (repeats.empty()) return apply_metadata(pack, yaml);
  // A map that is given twice counts as one. If that is faulty the later alone counts, because a daemon may
  // hold such a pack, and must still open it.
  const Pack before = pack;
  try {
    return apply_metadata(pack, yaml.merged());
  } catch (const PackError&) {
    pack = before;
    return apply_metadata(pack, yaml);
  }
}

}  // namespace judge::model
