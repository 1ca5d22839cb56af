// Reads JSON that people wrote, with errors that name the file, the place and the fix; writes JSON.
#pragma once

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <boost/json/value.hpp>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/base/aliases.hpp"

namespace judge::base {

// Accepts any encoding, comments and trailing commas. Throws UserError, naming `origin` and the line.
// Of two equal keys the later counts, so check what a person wrote with one of the next two functions.
json::value parse_json(std::string_view bytes, std::string_view origin);

// A sentence that names the first key which an object has twice, and its line.
std::optional<std::string> repeated_key(std::string_view bytes, std::string_view origin);

// As parse_json, but a repeated key is an error too.
json::value parse_json_with_unique_keys(std::string_view bytes, std::string_view origin);

// On one line. Numbers are in their shortest form (35, 3.1), and strings are made valid UTF-8.
std::string to_json_text(const json::value& value);

// A view of a JSON object whose getters throw UserError for a value of the wrong type. Null counts as absent.
class Fields {
 public:
  // `origin` starts every error message: "course.json: assignments[2]". The value must outlive the view.
  Fields(const json::value& value, std::string origin);

  // Refuses any other key, suggesting the nearest.
  void allow_only(const std::vector<std::string>& keys) const;

  const json::value* find(std::string_view key) const;
  std::string text(std::string_view key, std::string_view otherwise = {}) const;
  std::string required_text(std::string_view key) const;
  std::vector<std::string> texts(std::string_view key) const;  // a list of strings, or one string
  std::vector<std::vector<std::string>> text_lists(std::string_view key) const;
  std::map<std::string, std::string> text_map(std::string_view key) const;
  std::optional<double> number(std::string_view key) const;
  bool boolean(std::string_view key, bool otherwise = false) const;
  Fields object(std::string_view key) const;                // empty if absent
  std::vector<Fields> objects(std::string_view key) const;  // a list of objects
  std::vector<std::string> keys() const;

  // A sentence that starts with the origin and the key.
  std::string about(std::string_view key, std::string_view remark) const;
  [[noreturn]] void fail(std::string_view key, std::string_view complaint) const;

 private:
  const json::object* object_;
  std::string origin_;
};

}  // namespace judge::base
