#include "judge/model/pack/yaml.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "judge/base/escape.hpp"
#include "judge/base/files.hpp"
#include "judge/base/words.hpp"
#include "judge/model/error.hpp"

namespace judge::model {
namespace {

// `room` limits the number of nodes, because YAML aliases could make the tree endless.
void fill_from(Yaml& yaml, const YAML::Node& node, int depth, int& room) {
  if (depth > 32 || --room < 0) yaml.fail("is nested too deeply, or refers to itself");
  if (node.IsScalar()) {
    yaml.kind = Yaml::Kind::scalar;
    yaml.scalar = node.Scalar();
  }
  if (!node.IsMap() && !node.IsSequence()) return;
  yaml.kind = node.IsMap() ? Yaml::Kind::map : Yaml::Kind::list;
  for (const auto& entry : node) {
    const YAML::Node marked = node.IsMap() ? entry.first : static_cast<const YAML::Node&>(entry);
    Yaml item{
        .key = node.IsMap() ? marked.Scalar() : yaml.key, .file = yaml.file, .line = marked.Mark().line + 1};
    fill_from(item, node.IsMap() ? entry.second : marked, depth + 1, room);
    yaml.items.push_back(std::move(item));
  }
}

}  // namespace

Yaml Yaml::parse(const std::string& text, const fs::path& file) {
  Yaml yaml{.file = file, .line = 1};
  try {
    int room = 100'000;
    fill_from(yaml, YAML::Load(text), 0, room);
  } catch (const YAML::Exception& error) {
    throw PackError(fmt::format("{}:{}: not valid YAML: {}. Check the indentation and the quotes there.",
                                yaml.file, error.mark.line + 1, error.msg));
  }
  if (!yaml) yaml.kind = Kind::map;
  if (yaml.kind != Kind::map) yaml.fail("must hold lines of the form `key: value`");
  return yaml;
}

Yaml Yaml::read(const fs::path& file) {
  return fs::exists(file) ? parse(base::read_text(file), file) : Yaml{.file = file};
}

Yaml Yaml::operator[](const std::string& name) const {
  if (kind == Kind::scalar || kind == Kind::list)
    fail("must be a map: indented lines of the form `key: value`");
  const auto found =
      std::find_if(items.rbegin(), items.rend(), [&](const Yaml& item) { return item.key == name; });
  return found != items.rend() ? *found : Yaml{.key = name, .file = file, .line = line};
}

void Yaml::allow_only(const std::vector<std::string>& keys) const {
  if (kind != Kind::map) return;
  for (const Yaml& item : items) {
    if (std::ranges::find(keys, item.key) != keys.end()) continue;
    item.fail(fmt::format("is not a key here.{} The keys are: {}", base::suggestion(item.key, keys),
                          base::join(keys, ", ")));
  }
}

std::string Yaml::text(const std::string& otherwise) const {
  if (kind == Kind::list || kind == Kind::map) fail("must be a single value");
  return *this ? scalar : otherwise;
}

std::vector<std::string> Yaml::words() const {
  if (kind != Kind::list) return base::words_of(text());
  std::vector<std::string> all;
  all.reserve(items.size());
  for (const Yaml& item : items) all.push_back(item.text());
  return all;
}

std::optional<double> Yaml::number() const {
  const auto value = base::parse_number(text());
  if (*this && (!value || !std::isfinite(*value))) fail("must be a number, not " + base::quote(scalar));
  return value;
}

std::optional<double> Yaml::positive() const {
  const auto value = number();
  if (value && (*value <= 0 || *value > 1e7)) fail("must be above 0 and at most 10000000, not " + scalar);
  return value;
}

std::optional<bool> Yaml::boolean() const {
  if (!*this) return std::nullopt;
  const std::string word = base::lower_case(text());
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word != "false" && word != "no" && word != "off")
    fail("must be true or false, not " + base::quote(scalar));
  return false;
}

std::string Yaml::one_of(const std::vector<std::string>& choices, const std::string& otherwise) const {
  if (*this && std::ranges::find(choices, text()) == choices.end()) {
    fail(fmt::format("cannot be {}.{} It is one of: {}", base::quote(scalar),
                     base::suggestion(scalar, choices), base::join(choices, ", ")));
  }
  return text(otherwise);
}

std::string Yaml::place() const { return line > 0 ? fmt::format("{}:{}", file, line) : file; }

void Yaml::fail(const std::string& complaint) const {
  throw PackError(fmt::format("{}: {}{}", place(), key.empty() ? "" : "`" + key + "` ", complaint));
}

}  // namespace judge::model
