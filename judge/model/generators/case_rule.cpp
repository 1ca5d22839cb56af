#include "judge/model/generators/case_rule.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "judge/base/digest.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/model/error.hpp"

namespace judge::model {
namespace {

constexpr int kMostCount = 1000;
constexpr int kMostTries = 1000;

// A command alone stands for a map with only that.
Yaml as_map(const Yaml& yaml) {
  if (yaml.kind == Yaml::Kind::map) return yaml;
  if (yaml.kind != Yaml::Kind::scalar)
    yaml.fail("must be a generator's command, or a map with `generate`, `copy` or `in`");
  Yaml only = yaml;
  only.key = yaml.scalar.ends_with(".in") && base::words_of(yaml.scalar).size() == 1 ? "copy" : "generate";
  return {.kind = Yaml::Kind::map, .key = yaml.key, .items = {only}, .file = yaml.file, .line = yaml.line};
}

std::vector<std::int64_t> count_values(const Yaml& count) {
  const auto refuse = [&] {
    count.fail(
        fmt::format("must be a number, a list of different numbers, or a range such as 3..=7, and make "
                    "from 1 to {} tests",
                    kMostCount));
  };
  const auto number = [&](std::string_view text) -> std::int64_t {
    const auto value = base::parse_integer<std::int64_t>(text);
    if (!value || *value > INT64_MAX / 4 || *value < INT64_MIN / 4) refuse();
    return *value;
  };
  std::vector<std::int64_t> values;
  if (count.kind == Yaml::Kind::list) {
    for (const std::string& word : count.words()) values.push_back(number(word));
  } else {
    const std::string text = count.text();
    const std::size_t dots = text.find("..=");
    const std::int64_t last = number(dots == std::string::npos ? text : text.substr(dots + 3));
    for (std::int64_t value = dots == std::string::npos ? 1 : number(text.substr(0, dots));
         value <= last && values.size() <= kMostCount; ++value)
      values.push_back(value);
  }
  if (values.empty() || values.size() > kMostCount ||
      std::set(values.begin(), values.end()).size() < values.size())
    refuse();
  return values;
}

void read_command(const Pack& pack, const Yaml& yaml, std::int64_t count, const CaseDefaults& defaults,
                  CaseRule& rule) {
  const Yaml generate = yaml["generate"];
  std::string text = with_constants(pack, generate.text());
  if (yaml["count"]) text = base::replace_all(std::move(text), "{count}", std::to_string(count));
  if (text.find("{count}") != std::string::npos) generate.fail("has {count}, so give the test a `count`");
  try {
    rule.command = GeneratorCommand::parse(text);
  } catch (const PackError& error) {
    generate.fail(error.what());
  }
  if (rule.command->program.starts_with('/'))
    generate.fail("must name a generator by its path in generators/");
  path_in_pack("generators/" + rule.command->program, generate);
  // Without a variant's seed, this is the seed that BAPCtools gives, so both tools make the same data.
  const bool varies = !defaults.variant_seed.empty() && rule.makes_fresh_cases();
  const std::string salt = varies ? defaults.variant_seed + "/" + defaults.salt : defaults.salt;
  rule.seed = base::sha512_31_bits(
      fmt::format("{}{}{}", salt, count == 1 ? "" : fmt::format(":{}", count - 1), base::trim(text)));
  rule.salted = !salt.empty();
}

void read_texts(const Yaml& yaml, CaseRule& rule) {
  for (const std::string& ending : test_file_endings()) {
    const Yaml value = yaml[ending.substr(1)];
    if (!value) continue;
    if (value.kind == Yaml::Kind::map && ending != ".yaml" && value["link"]) {
      const std::string& target = rule.links[ending] = "." + value["link"].text();
      const Yaml other = yaml[target.substr(1)];
      if (std::ranges::count(test_file_endings(), target) == 0 ||
          (other.kind == Yaml::Kind::map && other["link"]))
        value.fail("must link to another file of the test that is no link itself, such as `in`");
      continue;
    }
    std::string text = value.kind == Yaml::Kind::map && ending == ".yaml" ? value.to_text() : value.text();
    if (!text.empty() && !text.ends_with('\n')) text += '\n';
    rule.texts[ending] = std::move(text);
  }
}

}  // namespace

CaseDefaults CaseDefaults::with(const Yaml& yaml) const {
  CaseDefaults defaults = *this;
  if (std::ranges::count(yaml.items, "solution", &Yaml::key) > 0) {
    const std::string path(base::trim(yaml["solution"].text()));
    defaults.solution = path.empty() ? "" : path_in_pack("./" + path, yaml["solution"]);
  }
  defaults.salt = yaml["random_salt"].text(salt);
  const double retries = yaml["retries"].positive().value_or(tries);
  if (retries < 1 || retries > kMostTries)
    yaml["retries"].fail(fmt::format("must be from 1 to {}", kMostTries));
  defaults.tries = static_cast<int>(retries);
  return defaults;
}

Words case_rule_keys() {
  Words keys{"generate", "copy", "count", "match"};
  for (const std::string& ending : test_file_endings()) {
    if (std::ranges::count(Words{".png", ".jpg", ".svg", ".pdf"}, ending) == 0)
      keys.push_back(ending.substr(1));
  }
  return keys;
}

bool is_case_rule(const Yaml& yaml) {
  static const Words keys = case_rule_keys();
  return yaml.kind != Yaml::Kind::map || std::ranges::any_of(yaml.items, [](const Yaml& item) {
           return std::ranges::count(keys, item.key) > 0;
         });
}

std::vector<Count> counts_of(const Yaml& yaml) {
  if (yaml.kind != Yaml::Kind::map || !yaml["count"]) return {Count{}};
  const std::vector<std::int64_t> values = count_values(yaml["count"]);
  const auto [least, most] = std::ranges::minmax(values);
  const bool consecutive = most - least + 1 == std::ssize(values);
  const std::size_t width =
      consecutive ? std::max(std::to_string(least).size(), std::to_string(most).size()) : 1;
  std::vector<Count> counts;
  counts.reserve(values.size());
  for (const std::int64_t value : values) counts.push_back({value, fmt::format("-{:0{}}", value, width)});
  return counts;
}

CaseRule read_case_rule(const Pack& pack, const std::string& name, const Yaml& entry, std::int64_t count,
                        const CaseDefaults& inherited) {
  const Yaml yaml = as_map(entry);
  Words keys = case_rule_keys();
  keys.insert(keys.end(), {"solution", "random_salt", "retries", "visualizer"});
  yaml.allow_only(keys);
  const CaseDefaults defaults = inherited.with(yaml);
  CaseRule rule{.name = name, .place = yaml.place(), .tries = defaults.tries, .solution = defaults.solution};
  if (yaml["copy"]) rule.copy = path_in_pack("generators/" + yaml["copy"].text(), yaml["copy"]);
  if (rule.copy.ends_with(".in")) rule.copy.resize(rule.copy.size() - 3);
  if (rule.copy.starts_with("data/"))
    yaml["copy"].fail("names a file in data/, where it could be replaced; move it into generators/");
  read_texts(yaml, rule);
  if (yaml["generate"]) read_command(pack, yaml, count, defaults, rule);
  const bool is_for_display = rule.is_sample() && (yaml["in.statement"] || yaml["interaction"]);
  if (!rule.command && rule.copy.empty() && !yaml["in"] && !is_for_display)
    yaml.fail("has no input. Give it `generate`, `copy` or `in`");
  return rule;
}

std::string path_in_pack(const std::string& path, const Yaml& at) {
  const fs::path normal = (fs::path(path) / "").lexically_normal().parent_path();
  if (normal.empty() || normal == "." || *normal.begin() == "..")
    at.fail("names " + base::quote(normal.string()) +
            ", which is not inside the pack; put the file itself in the pack");
  return normal;
}

}  // namespace judge::model
