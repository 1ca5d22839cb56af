// What a pack may set of a built-in oracle's rules, as "parameters" in its judge.json.
#pragma once

#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace oracles {

// Values by key. The key of a nested value has dots: "part1.foxes".
using Parameters = std::map<std::string, std::string>;

// what() is the rest of a sentence that starts with the key.
struct ParameterError : std::runtime_error {
  ParameterError(std::string at_key, const std::string& complaint)
      : std::runtime_error(complaint), key(std::move(at_key)) {}
  std::string key;
};

// Both throw ParameterError.
std::int64_t whole_parameter(const Parameters& parameters, const std::string& key, std::int64_t otherwise,
                             std::int64_t least, std::int64_t most);
void allow_parameters(const Parameters& parameters, const std::vector<std::string>& keys);

}  // namespace oracles
