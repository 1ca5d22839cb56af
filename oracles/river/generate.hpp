// The tests of the two packs, by path below data/. The bundled packs have those of seed 1.
// A seed gives the same tests on every machine.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace oracles::river {

// Each test of `river`, with the puzzles that it may ask.
using TestChoices = std::vector<std::pair<std::string, std::vector<std::string>>>;
const TestChoices& test_choices();

std::map<std::string, std::string> generate_tests(std::uint64_t seed);

// A test only names its part of the assignment, so every seed gives the same.
std::map<std::string, std::string> generate_foxhen_tests(std::uint64_t seed);

}  // namespace oracles::river
