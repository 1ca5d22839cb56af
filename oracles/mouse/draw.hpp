// Mazes as text.
#pragma once

#include <string>

#include "oracles/mouse/maze.hpp"
#include "oracles/mouse/trek.hpp"

namespace oracles::mouse {

// The whole maze as a file that read_maze turns back into it: in blocks if it has any, else in posts and
// walls.
std::string write_maze(const Maze& maze);

// The maze with the path taken, the numbers of its rows and columns, and a legend. It is cropped round the
// mouse to fit 110 columns by 50 lines.
std::string draw_trek(const Trek& trek);

// The maze for a replay, as JSON. `blamed` is a cell to mark as the place of the fault that `reason` names.
std::string trek_scene(const Trek& trek, const std::string& reason, std::optional<int> blamed);

}  // namespace oracles::mouse
