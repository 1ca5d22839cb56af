// The built-in oracles, by the name that a pack's judge.json gives.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/oracle.hpp"

namespace oracles {

struct Registration {
  std::string_view name;
  // A fresh oracle for one test's input, given as UTF-8 with LF line ends. Throws InputError.
  std::unique_ptr<Oracle> (*make)(std::string_view input);
  // The tests of the bundled pack of this name, by path below data/. Seed 1 gives those that it ships with.
  std::map<std::string, std::string> (*generate)(std::uint64_t seed);
};

const std::vector<Registration>& registry();

// Null if there is none of that name.
const Registration* find_oracle(std::string_view name);

}  // namespace oracles
