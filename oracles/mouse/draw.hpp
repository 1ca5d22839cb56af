// Mazes as text.
#pragma once

#include <string>

#include "oracles/mouse/maze.hpp"
#include "oracles/mouse/trek.hpp"

namespace oracles::mouse {

// The whole maze as a file that read_maze turns back into it: in blocks if it has any, else in posts and
// walls.
std::string write_maze(const Maze& maze);

// The maze with the path taken and a legend, cropped round the mouse to fit 110 columns by 50 lines.
std::string draw_trek(const Trek& trek);

// The maze for a replay, as JSON.
std::string maze_scene(const Maze& maze);

}  // namespace oracles::mouse
