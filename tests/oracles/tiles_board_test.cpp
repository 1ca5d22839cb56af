#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "oracles/tiles/board.hpp"
#include "oracles/tiles/board_generator.hpp"
#include "oracles/tiles/shortest.hpp"
#include "tests/oracles/property.hpp"

namespace oracles::tiles {
namespace {

// The brute force shares nothing with the oracle: a board is a number with one hex digit a cell.
std::uint64_t packed(const std::vector<int>& cells) {
  std::uint64_t code = 0;
  int shift = 0;
  for (const int tile : cells) code |= static_cast<std::uint64_t>(tile) << (4 * shift++);
  return code;
}

std::unordered_map<std::uint64_t, int> flood(const std::vector<int>& goal, int side, int deepest = 99) {
  std::unordered_map<std::uint64_t, int> distance{{packed(goal), 0}};
  std::vector<std::uint64_t> queue{packed(goal)};
  for (std::size_t at = 0; at < queue.size(); ++at) {
    const std::uint64_t code = queue[at];
    const int depth = distance[code];
    if (depth == deepest) break;
    int hole = 0;
    while ((code >> (4 * hole) & 15) != 0) ++hole;
    for (const int cell : {hole - side, hole + side, hole - 1, hole + 1}) {
      if (cell < 0 || cell >= side * side || (cell / side != hole / side && cell % side != hole % side))
        continue;
      const std::uint64_t tile = code >> (4 * cell) & 15;
      const std::uint64_t next = code ^ tile << (4 * cell) ^ tile << (4 * hole);
      if (distance.emplace(next, depth + 1).second) queue.push_back(next);
    }
  }
  return distance;
}

// Compares the solvability of every order of the tiles with the flood from `goal`, and returns how many need
// each distance. Lengths are compared too, but among the great mass at 19 to 28 moves only for one in 16.
std::vector<int> compare_all_with_flood(const Board& goal) {
  const auto distance = flood(goal.tiles(), goal.side());
  std::vector<int> counts;
  int in_the_mass = 0;
  std::vector<int> cells(goal.tiles().size());
  std::iota(cells.begin(), cells.end(), 0);
  do {
    const auto found = distance.find(packed(cells));
    const int expected = found == distance.end() ? -1 : found->second;
    const Board board = *Board::from(cells);
    const bool measure = expected < 19 || expected > 28 || ++in_the_mass % 16 == 0;
    if (board.can_reach(goal) != (expected >= 0) ||
        (measure && shortest_length(board, goal).value_or(-1) != expected)) {
      ADD_FAILURE() << to_line(board) << " to " << to_line(goal) << " takes " << expected;
      return {};
    }
    if (expected >= std::ssize(counts)) counts.resize(expected + 1);
    if (expected >= 0) ++counts[expected];
  } while (std::next_permutation(cells.data(), cells.data() + cells.size()));
  return counts;
}

Board any_board(int side, std::uint64_t seed) {
  const Board board = BoardGenerator(seed).solvable(Board::usual_goal(side));
  return seed % 2 == 0 ? board : board.with_tiles_swapped();
}

TEST(TileRules, EveryThreeByThreeBoardAgreesWithBruteForce) {
  const auto counts = compare_all_with_flood(*Board::from({1, 2, 3, 4, 0, 5, 6, 7, 8}));
  ASSERT_EQ(counts.size(), 31U);
  EXPECT_EQ(std::accumulate(counts.begin(), counts.end(), 0), 181'440);
  EXPECT_EQ(counts[30], 148);
}

TEST(TileRules, EveryTwoByTwoStartAndGoalAgreeWithBruteForce) {
  std::vector<int> goal{0, 1, 2, 3};
  do {
    EXPECT_EQ(compare_all_with_flood(*Board::from(goal)), (std::vector{1, 2, 2, 2, 2, 2, 1}));
  } while (std::next_permutation(goal.begin(), goal.end()));
}

TEST(TileRules, LengthsToOtherGoalsAgreeWithBruteForce) {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const Board goal = any_board(3 + static_cast<int>(seed / 4), seed);
    const auto distance = flood(goal.tiles(), goal.side(), 11);
    BoardGenerator generator(seed);
    for (int draw = 0; draw < 100; ++draw) {
      const Board start = generator.near(goal, draw % 12);
      ASSERT_EQ(shortest_length(start, goal), distance.at(packed(start.tiles()))) << to_line(start);
    }
  }
}

TEST(TileRules, AWalkKeepsABoardSolvableAndOneSwapDoesNot) {
  EXPECT_TRUE(check_seeded([](std::uint64_t seed, const std::vector<unsigned char>& steps) {
    const int side = *rc::gen::inRange(2, 9);
    const Board goal = any_board(side, seed);
    Board played = goal;
    std::vector<int> cells = goal.tiles();
    int hole = static_cast<int>(std::ranges::find(cells, 0) - cells.begin());
    for (const int step : steps) {
      const int row = hole / side + std::array{-1, 1, 0, 0}[step % 4];
      const int col = hole % side + std::array{0, 0, -1, 1}[step % 4];
      const bool legal = row >= 0 && row < side && col >= 0 && col < side;
      RC_ASSERT(played.play(std::string(1, "UDlr"[step % 4])) == (legal ? 1U : 0U));
      if (legal) std::swap(cells[std::exchange(hole, row * side + col)], cells[row * side + col]);
    }
    RC_ASSERT(played.tiles() == cells);
    RC_ASSERT(played.can_reach(goal));
    const int first = *rc::gen::distinctFrom(rc::gen::resize(100, rc::gen::inRange(0, side * side)), hole);
    int second = static_cast<int>(seed % cells.size());
    while (second == hole || second == first) second = (second + 1) % (side * side);
    std::swap(cells[first], cells[second]);
    RC_ASSERT(!Board::from(cells)->can_reach(goal));
  }));
}

TEST(TileRules, InversionsAreThePairsOutOfOrder) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const Board board = any_board(2 + static_cast<int>(seed % 7), seed);
    const auto& cells = board.tiles();
    int pairs = 0;
    for (std::size_t later = 0; later < cells.size(); ++later) {
      for (std::size_t at = 0; at < later; ++at)
        pairs += cells[later] != 0 && cells[at] > cells[later] ? 1 : 0;
    }
    EXPECT_EQ(board.inversions(), pairs);
  }
}

TEST(TileRules, OnlyASquarePermutationIsABoard) {
  for (const std::vector<int>& cells :
       {std::vector<int>{}, {0, 1, 2}, {1, 2, 3, 4}, {0, 1, 1, 2}, {0, 1, 2, -1}, {0, 0, 1, 2}}) {
    EXPECT_FALSE(Board::from(cells));
  }
  EXPECT_EQ(to_line(Board::usual_goal(3)), "1 2 3 4 0 5 6 7 8");
  EXPECT_EQ(to_line(Board::usual_goal(2)), "1 2 3 0");
}

TEST(BoardGenerator, GivesEverySolvableBoardAndNoOther) {
  for (int blank = 0; blank < 4; ++blank) {
    const Board goal = Board::ordered(2, blank);
    auto unseen = flood(goal.tiles(), 2);
    const auto reachable = unseen;
    BoardGenerator generator(blank);
    for (int draw = 0; draw < 300; ++draw) {
      const Board board = generator.solvable(goal);
      EXPECT_TRUE(reachable.contains(packed(board.tiles())));
      EXPECT_FALSE(reachable.contains(packed(board.with_tiles_swapped().tiles())));
      unseen.erase(packed(board.tiles()));
    }
    EXPECT_TRUE(unseen.empty());
  }
}

}  // namespace
}  // namespace oracles::tiles
