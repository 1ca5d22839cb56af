// Reads a maze in any of the forms that docs/mazes.md describes, in time linear in its size.
#pragma once

#include <optional>
#include <string_view>

#include "oracles/mouse/maze.hpp"

namespace oracles::mouse {

// Throws InputError, with the line and the column.
Maze read_maze(std::string_view text);

// "12 30" or "12x30"; nothing unless both are from 1 to longest_side.
std::optional<Size> read_size(std::string_view text);

}  // namespace oracles::mouse
