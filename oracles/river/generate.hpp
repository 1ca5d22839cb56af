// The tests of the two packs, by path below data/. The bundled packs have those of seed 1.
// A seed gives the same tests on every machine.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace oracles::river {

std::map<std::string, std::string> generate_tests(std::uint64_t seed);

// The assignment fixes its two puzzles, so every seed gives the same.
std::map<std::string, std::string> generate_foxhen_tests(std::uint64_t seed);

}  // namespace oracles::river
