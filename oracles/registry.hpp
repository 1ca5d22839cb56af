// The built-in oracles, by the name that a pack's judge.json gives.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/oracle.hpp"
#include "oracles/parameters.hpp"

namespace oracles {

struct Registration {
  std::string_view name;
  // Throws ParameterError. The functions below take only parameters that have passed this.
  void (*check)(const Parameters& parameters);
  // A fresh oracle for one test's input, given as UTF-8 with LF line ends. Throws InputError.
  std::unique_ptr<Oracle> (*make)(std::string_view input, const Parameters& parameters);
  // The tests of the bundled pack of this name, by path below data/. Seed 1 gives those that it ships with.
  std::map<std::string, std::string> (*generate)(std::uint64_t seed);
  // An input within the bounds of that pack's statement. The higher its number, the larger it may be.
  std::string (*random_case)(std::uint64_t seed, std::size_t number, const Parameters& parameters);
  // Inputs that are simpler than this one, the simplest first. Taking one again and again comes to an end.
  std::vector<std::string> (*simpler_cases)(std::string_view input);
};

const std::vector<Registration>& registry();

// Null if there is none of that name.
const Registration* find_oracle(std::string_view name);

}  // namespace oracles
