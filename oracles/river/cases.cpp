#include "oracles/river/cases.hpp"

#include <algorithm>
#include <tuple>

#include "oracles/protocol.hpp"
#include "oracles/random.hpp"
#include "oracles/river/assignment.hpp"
#include "oracles/river/generate.hpp"

namespace oracles::river {
namespace {

auto complexity(const Puzzle& puzzle) {
  return std::tuple(puzzle.foxes + puzzle.hens, puzzle.seats, puzzle.foxes);
}

// Every puzzle that a test of the pack can ask, the simplest first. Most others have far more solutions than
// the statement allows.
std::vector<Puzzle> fair_puzzles() {
  std::vector<Puzzle> puzzles;
  for (const auto& [name, choices] : test_choices()) {
    for (const std::string& text : choices) puzzles.push_back(read_puzzle(text));
  }
  std::ranges::sort(puzzles, {}, complexity);
  return puzzles;
}

std::string as_input(const Puzzle& puzzle) {
  return cat(puzzle.foxes, ' ', puzzle.hens, ' ', puzzle.seats, '\n');
}

}  // namespace

std::string random_case(std::uint64_t seed, std::size_t number) {
  const std::vector<Puzzle> puzzles = fair_puzzles();
  return as_input(puzzles[Random(seed).below(std::min(puzzles.size(), 4 + number))]);
}

std::vector<std::string> simpler_cases(std::string_view input) {
  std::vector<std::string> cases;
  for (const Puzzle& puzzle : fair_puzzles()) {
    if (complexity(puzzle) < complexity(read_puzzle(input))) cases.push_back(as_input(puzzle));
  }
  return cases;
}

std::string foxhen_case(std::uint64_t /*seed*/, std::size_t number, const Parameters& parameters) {
  const std::vector<AssignmentPart> parts = read_assignment(parameters);
  return parts[number % parts.size()].name + '\n';
}

}  // namespace oracles::river
