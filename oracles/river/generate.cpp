#include "oracles/river/generate.hpp"

#include <random>

namespace oracles::river {

const TestChoices& test_choices() {
  // Each test is drawn from puzzles that check the same thing. Every group has a puzzle without a solution,
  // and one with. No puzzle has a thousand solutions or more, so that any language has time to spare.
  static const TestChoices choices{
      {"sample/01", {"3 3 2"}},
      {"sample/02", {"4 4 2"}},
      {"secret/few/01", {"1 1 2", "1 2 2", "1 2 3"}},
      {"secret/few/02", {"2 3 2", "1 3 2"}},
      {"secret/few/03", {"3 2 2", "2 1 2", "3 1 3"}},  // unsafe from the start
      {"secret/many/01", {"3 4 2", "4 5 2", "5 6 2", "6 7 2", "7 8 2"}},
      {"secret/many/02", {"5 5 2", "6 6 2", "7 7 2", "8 8 2"}},  // no solution
      {"secret/many/03", {"2 4 2", "1 4 2"}},
      {"secret/seats/01", {"3 3 3", "1 3 3", "2 3 3"}},
      {"secret/seats/02", {"4 4 3", "5 5 3"}},
      {"secret/seats/03", {"6 6 3", "7 7 3", "8 8 3"}},  // no solution
      {"secret/seats/04", {"3 3 4", "2 3 4", "1 3 4"}},
  };
  return choices;
}

std::map<std::string, std::string> generate_tests(std::uint64_t seed) {
  // The standard fixes this engine's output, but not that of its distributions.
  std::mt19937_64 random(seed);
  std::map<std::string, std::string> tests;
  for (const auto& [name, puzzles] : test_choices())
    tests[name + ".in"] = puzzles[random() % puzzles.size()] + '\n';
  return tests;
}

std::map<std::string, std::string> generate_foxhen_tests(std::uint64_t /*seed*/) {
  return {{"secret/part1/01.in", "part1\n"}, {"secret/part2/01.in", "part2\n"}};
}

}  // namespace oracles::river
