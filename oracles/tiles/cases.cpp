#include "oracles/tiles/cases.hpp"

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <tuple>

#include "oracles/tiles/board_generator.hpp"
#include "oracles/tiles/generate.hpp"
#include "oracles/tiles/tiles_input.hpp"

namespace oracles::tiles {
namespace {

constexpr int moves_tried_from_a_board = 3;

// By side, the most moves that the statement lets a solvable board need.
constexpr std::array<int, 6> most_moves{0, 0, 6, 30, 24, 7};

Puzzle random_puzzle(BoardGenerator& generator, int reach) {
  const int side = 2 + generator.below(std::min(4, reach));
  const Board goal =
      side % 2 == 0 && generator.below(2) == 0 ? Board::ordered(side, 0) : Board::usual_goal(side);
  const int length = generator.below(1 + std::min(reach, most_moves.at(side)));
  const Board start = side == 3 && length > 24 ? generator.solvable(goal) : generator.near(goal, length);
  return {generator.below(4) == 0 ? start.with_tiles_swapped() : start, goal};
}

// The side, and then how many steps all the tiles are from their places.
auto complexity(const Puzzle& puzzle) {
  const int side = puzzle.goal.side();
  const std::vector<int>& goal = puzzle.goal.tiles();
  int steps = 0;
  for (int cell = 0; cell < side * side; ++cell) {
    const int home = static_cast<int>(std::ranges::find(goal, puzzle.start.tiles()[cell]) - goal.begin());
    if (cell != puzzle.start.blank())
      steps += std::abs(cell / side - home / side) + std::abs(cell % side - home % side);
  }
  return std::tuple(side, steps);
}

void add_boards_near(const Puzzle& puzzle, int length, std::vector<Puzzle>& puzzles) {
  puzzles.push_back(puzzle);
  for (const Move& move : moves) {
    if (length == 0 || !puzzle.start.allows(move)) continue;
    Puzzle next = puzzle;
    next.start.slide(move);
    add_boards_near(next, length - 1, puzzles);
  }
}

// Boards near this one, and near each goal that is no larger. All are solvable exactly if this one is.
std::vector<Puzzle> simpler_puzzles(const Puzzle& puzzle) {
  std::vector<Puzzle> puzzles;
  for (int side = 2; side <= puzzle.goal.side(); ++side) {
    const Board goal = side == puzzle.goal.side() ? puzzle.goal : Board::usual_goal(side);
    add_boards_near({puzzle.start.can_reach(puzzle.goal) ? goal : goal.with_tiles_swapped(), goal},
                    moves_tried_from_a_board, puzzles);
  }
  add_boards_near(puzzle, moves_tried_from_a_board, puzzles);
  std::erase_if(puzzles, [&](const Puzzle& other) { return complexity(other) >= complexity(puzzle); });
  std::ranges::stable_sort(puzzles, {}, complexity);
  return puzzles;
}

}  // namespace

std::string random_case(std::uint64_t seed, std::size_t number) {
  BoardGenerator generator(seed);
  const int reach = static_cast<int>(std::min<std::size_t>(2 + number / 4, 30));
  TilesInput input;
  for (int left = 1 + generator.below(3); left > 0; --left)
    input.puzzles.push_back(random_puzzle(generator, reach));
  return write_tiles_input(input);
}

std::vector<std::string> simpler_cases(std::string_view input) {
  const TilesInput whole = read_tiles_input(input);
  std::vector<std::string> cases;
  for (std::size_t i = 0; whole.puzzles.size() > 1 && i < whole.puzzles.size(); ++i) {
    TilesInput fewer = whole;
    fewer.puzzles.erase(fewer.puzzles.begin() + static_cast<std::ptrdiff_t>(i));
    cases.push_back(write_tiles_input(fewer));
  }
  for (std::size_t i = 0; i < whole.puzzles.size(); ++i) {
    for (const Puzzle& puzzle : simpler_puzzles(whole.puzzles[i])) {
      TilesInput easier = whole;
      easier.puzzles[i] = puzzle;
      cases.push_back(write_tiles_input(easier));
    }
  }
  return cases;
}

std::string random_tileboard_case(std::uint64_t seed, std::size_t number) {
  const auto tests = generate_tileboard_tests(seed);
  return std::next(tests.begin(), static_cast<std::ptrdiff_t>(number % tests.size()))->second;
}

// Each check alone, and then all but each. The seed stays, so that the student's draws repeat.
std::vector<std::string> simpler_tileboard_cases(std::string_view input) {
  std::string seed;
  std::vector<std::string> checks;
  std::istringstream lines{std::string(input)};
  for (std::string line; std::getline(lines, line);)
    (line.starts_with("seed") ? seed : checks.emplace_back()) = line + '\n';
  std::vector<std::string> cases;
  if (checks.size() < 2) return cases;
  for (const std::string& check : checks) cases.push_back(seed + check);
  for (const std::string& left_out : checks) {
    cases.push_back(seed);
    for (const std::string& check : checks) cases.back() += &check == &left_out ? "" : check;
  }
  return cases;
}

}  // namespace oracles::tiles
