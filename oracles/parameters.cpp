#include "oracles/parameters.hpp"

#include <algorithm>
#include <charconv>

#include "oracles/protocol.hpp"

namespace oracles {

std::int64_t whole_parameter(const Parameters& parameters, const std::string& key, std::int64_t otherwise,
                             std::int64_t least, std::int64_t most) {
  const auto given = parameters.find(key);
  if (given == parameters.end()) return otherwise;
  const std::string& text = given->second;
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && end == text.data() + text.size() && value >= least && value <= most)
    return value;
  throw ParameterError(key, cat("must be a whole number from ", least, " to ", most, ", not ", quote(text)));
}

void allow_parameters(const Parameters& parameters, const std::vector<std::string>& keys) {
  for (const auto& [key, value] : parameters) {
    if (std::ranges::count(keys, key) > 0) continue;
    std::string known;
    for (const std::string& one : keys) known += (known.empty() ? "" : ", ") + one;
    throw ParameterError(key,
                         "is no parameter of this oracle. " +
                             (keys.empty() ? "It has none: a test's input says all." : "They are: " + known));
  }
}

}  // namespace oracles
