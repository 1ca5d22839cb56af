#include "oracles/tiles/tiles_input.hpp"

#include "oracles/protocol.hpp"
#include "oracles/tiles/reader.hpp"

namespace oracles::tiles {
namespace {

constexpr int most_boards = 1'000'000;
constexpr int largest_side = 1000;
constexpr int largest_exact_side = 3;

}  // namespace

TilesInput read_tiles_input(std::string_view input) {
  Reader reader(input);
  const bool wants_shortest = reader.skip("shortest");
  const int count = reader.number("the number of boards", 1, most_boards);
  std::vector<Puzzle> puzzles;
  for (int number = 1; number <= count; ++number) {
    const int side = reader.number(cat("the side of board ", number), 1, largest_side);
    if (wants_shortest && side > largest_exact_side) {
      reader.fail(
          cat("shortest solutions are known only up to side 3, and board ", number, " has side ", side));
    }
    Board start = reader.board(cat("the start of board ", number), side);
    puzzles.push_back({std::move(start), reader.board(cat("the goal of board ", number), side)});
  }
  if (!reader.at_end())
    reader.fail(cat("there is more after board ", count, ", which the count makes the last"));
  return {std::move(puzzles), wants_shortest};
}

std::string write_tiles_input(const TilesInput& input) {
  std::string text = cat(input.wants_shortest ? "shortest\n" : "", input.puzzles.size(), '\n');
  for (const auto& [start, goal] : input.puzzles)
    text += cat(goal.side(), '\n', to_line(start), '\n', to_line(goal), '\n');
  return text;
}

}  // namespace oracles::tiles
