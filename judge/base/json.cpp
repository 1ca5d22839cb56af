#include "judge/base/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/json/parser.hpp>
#include <boost/json/serialize.hpp>
#include <cmath>
#include <utility>

#include "judge/base/encoding.hpp"
#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/unicode.hpp"
#include "judge/base/words.hpp"

namespace judge::base {
namespace {

// Boost.JSON only escapes the strings here. Its own writer gives 3.1 as 3.1E0 and
// passes invalid UTF-8 through.
void append_json_string(std::string& out, std::string_view text) {
  out += json::serialize(json::string_view(valid_utf8(text)));
}

void append_json(std::string& out, const json::value& value) {
  const char* separator = "";
  if (const auto* object = value.if_object()) {
    out += '{';
    for (const auto& field : *object) {
      append_json_string(out.append(std::exchange(separator, ",")), field.key());
      append_json(out.append(":"), field.value());
    }
    out += '}';
  } else if (const auto* array = value.if_array()) {
    out += '[';
    for (const auto& item : *array) append_json(out.append(std::exchange(separator, ",")), item);
    out += ']';
  } else if (const auto* text = value.if_string()) {
    append_json_string(out, *text);
  } else if (const auto* number = value.if_double()) {
    out += std::isfinite(*number) ? fmt::to_string(*number) : "null";
  } else {
    out += json::serialize(value);
  }
}

}  // namespace

json::value parse_json(std::string_view bytes, std::string_view origin) {
  const std::string text = clean_text(bytes);
  json::parse_options options;
  options.allow_comments = true;
  options.allow_trailing_commas = true;
  options.max_depth = 64;
  json::parser parser({}, options);
  json::error_code error;
  const std::size_t used = parser.write(text, error);
  if (!error) return parser.release();
  const std::string_view before = std::string_view(text).substr(0, used);
  const std::string_view rest = std::string_view(text).substr(before.size());
  throw UserError(fmt::format("{}:{}: not valid JSON ({}) at {}", origin,
                              1 + std::ranges::count(before, '\n'), error.message(),
                              rest.empty() ? "the end" : quote(rest, 20)));
}

std::string to_json_text(const json::value& value) {
  std::string out;
  append_json(out, value);
  return out;
}

Fields::Fields(const json::value& value, std::string origin)
    : object_(value.if_object()), origin_(std::move(origin)) {
  if (object_ == nullptr) throw UserError(origin_ + ": must be an object, written in { }");
}

void Fields::fail(std::string_view key, std::string_view complaint) const {
  throw UserError(fmt::format("{}: \"{}\" {}", origin_, key, complaint));
}

void Fields::allow_only(const std::vector<std::string>& keys) const {
  for (const auto& field : *object_) {
    if (std::ranges::find(keys, std::string_view(field.key())) != keys.end()) continue;
    fail(field.key(), fmt::format("is not a key here.{} The keys are: {}", suggestion(field.key(), keys),
                                  join(keys, ", ")));
  }
}

const json::value* Fields::find(std::string_view key) const {
  const json::value* value = object_->if_contains(key);
  return value != nullptr && !value->is_null() ? value : nullptr;
}

std::string Fields::text(std::string_view key, std::string_view otherwise) const {
  const json::value* value = find(key);
  if (value == nullptr) return std::string(otherwise);
  if (!value->is_string()) fail(key, "must be a string, written in double quotes");
  return std::string(value->get_string());
}

std::string Fields::required_text(std::string_view key) const {
  if (find(key) == nullptr) fail(key, "is missing");
  return text(key);
}

std::vector<std::string> Fields::texts(std::string_view key) const {
  const json::value* value = find(key);
  if (value == nullptr) return {};
  if (!value->is_array()) return {text(key)};
  std::vector<std::string> items;
  for (const auto& item : value->get_array()) {
    if (!item.is_string()) fail(key, "must be a list of strings");
    items.emplace_back(item.get_string());
  }
  return items;
}

std::vector<std::vector<std::string>> Fields::text_lists(std::string_view key) const {
  const json::value* value = find(key);
  if (value == nullptr) return {};
  const auto is_list = [](const json::value& item) { return item.is_array() && !item.get_array().empty(); };
  if (!value->is_array() || !std::ranges::all_of(value->get_array(), is_list)) {
    fail(key, "must be a list of lists of strings");
  }
  std::vector<std::vector<std::string>> lists;
  for (const auto& item : value->get_array())
    lists.push_back(Fields(json::object{{key, item}}, origin_).texts(key));
  return lists;
}

std::map<std::string, std::string> Fields::text_map(std::string_view key) const {
  const Fields fields = object(key);
  std::map<std::string, std::string> map;
  for (const std::string& name : fields.keys()) map[name] = fields.text(name);
  return map;
}

std::optional<double> Fields::number(std::string_view key) const {
  const json::value* value = find(key);
  if (value == nullptr) return std::nullopt;
  if (!value->is_number()) fail(key, "must be a number, written without quotes");
  return value->to_number<double>();
}

bool Fields::boolean(std::string_view key, bool otherwise) const {
  const json::value* value = find(key);
  if (value == nullptr) return otherwise;
  if (!value->is_bool()) fail(key, "must be true or false");
  return value->get_bool();
}

Fields Fields::object(std::string_view key) const {
  static const json::value empty = json::object();
  const json::value* value = find(key);
  return {value != nullptr ? *value : empty, fmt::format("{}: {}", origin_, key)};
}

std::vector<Fields> Fields::objects(std::string_view key) const {
  const json::value* value = find(key);
  if (value == nullptr) return {};
  if (!value->is_array()) fail(key, "must be a list, written in [ ]");
  std::vector<Fields> items;
  for (const auto& item : value->get_array()) {
    items.emplace_back(item, fmt::format("{}: {}[{}]", origin_, key, items.size()));
  }
  return items;
}

std::vector<std::string> Fields::keys() const {
  std::vector<std::string> names;
  for (const auto& field : *object_) names.emplace_back(field.key());
  return names;
}

}  // namespace judge::base
