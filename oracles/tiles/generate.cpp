#include "oracles/tiles/generate.hpp"

#include <vector>

#include "oracles/protocol.hpp"
#include "oracles/tiles/board_generator.hpp"
#include "oracles/tiles/shortest.hpp"
#include "oracles/tiles/tiles_input.hpp"

// No expression here may draw two random values, except in a braced list, because the order of a call's
// arguments is unspecified.

namespace oracles::tiles {
namespace {

using Tests = std::map<std::string, std::string>;

void add_test(Tests& tests, std::string_view folder, std::string text) {
  int number = 1;
  const auto name = [&] { return cat(folder, number < 10 ? "/0" : "/", number, ".in"); };
  while (tests.contains(name())) ++number;
  tests[name()] = std::move(text);
}

std::string posed(const std::vector<Board>& starts, const Board& goal) {
  TilesInput input;
  for (const Board& start : starts) input.puzzles.push_back({start, goal});
  return write_tiles_input(input);
}

Board at_distance(BoardGenerator& generator, const Board& goal, int length) {
  // Far 3x3 boards come from shuffles, and all others from random walks: a walk seldom gets far on a small
  // board, and a shuffle seldom lands near the goal.
  const bool shuffle = goal.side() == 3 && length > 20;
  while (true) {
    Board board = shuffle ? generator.solvable(goal) : generator.near(goal, length);
    if (shortest_length(board, goal) == length) return board;
  }
}

// Easy boards and unsolvable ones. The first has its blank an odd number of rows from the goal's: a solver
// that overlooks the row then fails at once, with an explanation, rather than by searching for ever.
std::vector<Board> mixed_boards(BoardGenerator& generator, const Board& goal) {
  std::vector<Board> boards;
  while (boards.empty()) {
    const Board board = generator.near(goal, 3 + generator.below(3));
    if ((board.blank_row() + goal.blank_row()) % 2 == 1) boards.push_back(board);
  }
  // A 3x3 test has few unsolvable boards, because proving one unsolvable by exhaustive search is slow but
  // allowed.
  const int each = goal.side() == 3 ? 1 : 3;
  for (int round = 0; round < each; ++round) {
    boards.push_back(generator.solvable(goal).with_tiles_swapped());
    boards.push_back(generator.near(goal, 1 + generator.below(7)));
    boards.push_back(generator.near(goal, round).with_tiles_swapped());
    boards.push_back(generator.near(goal, 1 + generator.below(7)));
  }
  for (int left = static_cast<int>(boards.size()) - 1; left > 1; --left) {
    std::swap(boards[left], boards[1 + generator.below(left)]);
  }
  return boards;
}

std::string check_line(std::string_view name, const Board& board, std::string_view more = {}) {
  return cat(name, ' ', board.side(), "  ", to_line(board), more.empty() ? "" : "  ", more, '\n');
}

// Solvable for `goal`, with the three tiles from `cell` on rotated.
Board rotated(const Board& goal, int cell) {
  std::vector<int> tiles = goal.tiles();
  std::vector<int*> three;
  for (; three.size() < 3; cell = (cell + 1) % static_cast<int>(tiles.size())) {
    if (tiles[cell] != 0) three.push_back(&tiles[cell]);
  }
  std::swap(*three[0], *three[1]);
  std::swap(*three[1], *three[2]);
  return *Board::from(tiles);
}

std::string state_checks(BoardGenerator& generator, const Board& goal) {
  std::string text;
  for (int count = 0; count < 4; ++count) text += check_line("state", generator.solvable(goal));
  for (const int blank : {0, goal.side() * goal.side() - 1}) {
    text += check_line("state", Board::ordered(goal.side(), blank));
  }
  return text;
}

std::string equality_checks(BoardGenerator& generator, const Board& goal) {
  const Board board = generator.solvable(goal);
  std::string text;
  for (const Board& other : {board, generator.solvable(goal), generator.near(board, 1)}) {
    text += check_line("equality", board, to_line(other));
  }
  // Boards that differ in one row only, for each row; then in the blank's place only.
  for (int row = 0; row < goal.side(); ++row) {
    text += check_line("equality", goal, to_line(rotated(goal, (row + 1) * goal.side() - 3)));
  }
  Board shifted = goal;
  shifted.play("L");
  return text + check_line("equality", shifted, to_line(goal));
}

std::string action_checks(BoardGenerator& generator, const Board& goal) {
  std::string text;
  for (int blank = 0; blank < goal.side() * goal.side(); ++blank) {
    Board board = generator.solvable(goal);
    while (board.blank() != blank) board = generator.solvable(goal);
    text += check_line("actions", board);
  }
  return text;
}

std::string move_checks(BoardGenerator& generator, const Board& goal) {
  std::string text;
  for (const Move& move : moves) {
    Board board = generator.solvable(goal);
    while (!board.allows(move)) board = generator.solvable(goal);
    text += check_line("move", board, std::string(1, move.letter));
  }
  // The blank moves along all four edges, which catches an index that wraps or stops short.
  std::string rim;
  for (const char letter : {'R', 'D', 'L', 'U'}) rim.append(goal.side() - 1, letter);
  text += check_line("move", Board::ordered(goal.side(), 0), rim);
  const Board board = generator.solvable(goal);
  text += check_line("move", board, generator.walk(board, 5));
  Board almost = goal;
  almost.play("UL");
  return text + check_line("move", almost, "RD");
}

std::string solved_checks(BoardGenerator& generator, const Board& goal) {
  const int cells = goal.side() * goal.side();
  std::string text = check_line("solved", goal);
  for (int blank = cells - 1; blank >= 0; --blank) {
    if (blank != goal.blank()) text += check_line("solved", Board::ordered(goal.side(), blank));
  }
  for (int cell = 0; cell < cells; cell += 2) text += check_line("solved", rotated(goal, cell));
  for (int length = 1; length <= 3; ++length) text += check_line("solved", generator.near(goal, length));
  return text;
}

}  // namespace

Tests generate_tests(std::uint64_t seed) {
  BoardGenerator generator(seed);
  Tests tests;
  const Board eight = Board::usual_goal(3);
  const Board fifteen = Board::usual_goal(4);
  const auto away = [&](const Board& goal, std::initializer_list<int> lengths) {
    std::vector<Board> starts;
    for (const int length : lengths) starts.push_back(at_distance(generator, goal, length));
    return posed(starts, goal);
  };
  // No test has many boards far from the goal, because breadth-first search in Python takes a good part of a
  // second for each.
  add_test(tests, "sample", away(eight, {2, 0, 7}));
  add_test(tests, "sample",
           posed({generator.near(eight, 4).with_tiles_swapped(), generator.near(eight, 5)}, eight));
  add_test(tests, "sample", posed(mixed_boards(generator, Board::usual_goal(2)), Board::usual_goal(2)));
  add_test(tests, "secret/any", away(eight, {1, 0, 3, 6, 9, 12}));
  add_test(tests, "secret/any", away(eight, {15, 18, 21}));
  add_test(tests, "secret/any", away(eight, {24, 27}));
  add_test(tests, "secret/shortest", "shortest\n" + away(eight, {14, 17, 19, 20}));
  add_test(tests, "secret/shortest", "shortest\n" + away(eight, {22, 25}));
  add_test(tests, "secret/shortest", "shortest\n" + away(eight, {23, 30}));
  for (const Board& goal : {Board::usual_goal(2), Board::ordered(2, 0), eight, fifteen, Board::ordered(4, 0),
                            Board::usual_goal(5)}) {
    add_test(tests, "secret/unsolvable", posed(mixed_boards(generator, goal), goal));
  }
  add_test(tests, "secret/fifteen", away(fifteen, {7, 12, 15, 18}));
  add_test(tests, "secret/fifteen", away(fifteen, {21, 23, 24}));
  add_test(tests, "secret/fifteen", away(Board::ordered(4, 0), {19, 24}));
  return tests;
}

Tests generate_tileboard_tests(std::uint64_t seed) {
  BoardGenerator generator(seed);
  Tests tests;
  const auto add = [&](std::string_view group, const std::string& checks) {
    add_test(tests, cat("secret/", group), cat("seed ", generator.below(1'000'000), '\n', checks));
  };
  std::map<std::string, std::string> forced;
  for (const int side : {3, 4, 5}) {
    const Board goal = Board::usual_goal(side);
    // The draws are split over two tests, so that a slow shuffle has twice the time.
    for (int half = 0; half < 2; ++half) add("random", cat("random ", side, " 40\n"));
    forced["state"] += state_checks(generator, goal);
    forced["equality"] += equality_checks(generator, goal);
    forced["actions"] += action_checks(generator, goal);
    forced["move"] += move_checks(generator, goal);
    if (side % 2 == 1) forced["solved"] += solved_checks(generator, goal);
  }
  for (const auto& [group, checks] : forced) add(group, checks);
  add("structure", "derives\n");
  add("structure", "game\n");
  return tests;
}

}  // namespace oracles::tiles
