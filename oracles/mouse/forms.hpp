// The forms of a maze file, for read.cpp. Each reader gets the lines from the maze's first to the file's
// last, and throws InputError.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "oracles/mouse/maze.hpp"

namespace oracles::mouse {

struct Line {
  std::string_view text;  // without trailing spaces; never empty
  int number = 0;
  // How many lines of nothing but spaces lie just above this one. The form decides whether they are rows.
  int space_lines_above = 0;

  // The character at a column counted from 0; a space beyond the end.
  char at(std::size_t column) const { return column < text.size() ? text[column] : ' '; }
  std::size_t indent() const { return text.find_first_not_of(" \t"); }

  [[noreturn]] void fail(std::size_t column, const std::string& message) const;
  // "expected X, but found Y", with Y spelled out.
  [[noreturn]] void expected(std::size_t column, std::string_view what) const;
};
using Lines = std::span<const Line>;

// Nothing unless it is a number from 1 to longest_side.
std::optional<int> read_side(std::string_view word);

// Fails at `line` if the maze is too large.
Maze sized_maze(std::size_t rows, std::size_t cols, const Line& line);

// Sets the start that is marked at a line's column, and fails if `marked` says that there was one before.
void mark_start(Maze& maze, int cell, bool& marked, const Line& line, std::size_t column);

bool begins_posts(const Line& line);
Maze read_posts(Lines lines);

bool begins_blocks(const Line& line);
Maze read_blocks(Lines lines);

bool begins_game_map(Lines lines);
Maze read_game_map(Lines lines);

}  // namespace oracles::mouse
