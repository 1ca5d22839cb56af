// Exact distances between boards.
#pragma once

#include <optional>

#include "oracles/tiles/board.hpp"

namespace oracles::tiles {

// The fewest moves from `start` to `goal`; nothing if there is no way. It needs no table, so a fresh oracle
// pays nothing in advance. Fast for any 3x3 board, and for larger ones only within about 30 moves.
std::optional<int> shortest_length(const Board& start, const Board& goal);

}  // namespace oracles::tiles
