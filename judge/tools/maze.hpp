// Reads a user's maze, and tells what it would test.
#pragma once

#include <string>

#include "oracles/mouse/maze.hpp"

namespace judge::tools {

// Throws UserError, with the line and column.
oracles::mouse::Maze load_maze(const std::string& file);

// Prints what can be reached, the loops, and which naive strategies it defeats. Throws UserError.
void report_on_maze(const std::string& file);

// Writes a generated maze. It may replace another, but throws UserError rather than replace any other file.
void save_maze(const std::string& file, const std::string& text);

}  // namespace judge::tools
