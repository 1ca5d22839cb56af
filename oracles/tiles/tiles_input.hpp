// A test's input in `tiles`. It is what the judge says: the number of boards, then each board's side, start
// and goal. With the word `shortest` in front, the marks are the share of the boards that were answered in
// the fewest moves.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "oracles/tiles/board.hpp"

namespace oracles::tiles {

struct Puzzle {
  Board start;
  Board goal;
};

struct TilesInput {
  std::vector<Puzzle> puzzles;
  bool wants_shortest = false;
};

// Throws InputError.
TilesInput read_tiles_input(std::string_view input);
std::string write_tiles_input(const TilesInput& input);

}  // namespace oracles::tiles
