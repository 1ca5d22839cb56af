#include "oracles/mouse/forms.hpp"

#include <algorithm>
#include <charconv>

#include "oracles/oracle.hpp"
#include "oracles/protocol.hpp"

namespace oracles::mouse {

void Line::fail(std::size_t column, const std::string& message) const {
  throw InputError(message, number, static_cast<int>(column) + 1);
}

void Line::expected(std::size_t column, std::string_view what) const {
  if (column >= text.size()) fail(column, cat("expected ", what, ", but the line ends"));
  const std::size_t length = std::max<std::size_t>(first_code_point(text.substr(column)).length, 1);
  fail(column, cat("expected ", what, ", but found ", quote(text.substr(column, length))));
}

std::optional<int> read_side(std::string_view word) {
  int side = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), side);
  if (error != std::errc() || end != word.data() + word.size() || side < 1 || side > longest_side)
    return std::nullopt;
  return side;
}

Maze sized_maze(std::size_t rows, std::size_t cols, const Line& line) {
  if (std::max(rows, cols) > longest_side) {
    line.fail(0, cat("this maze is ", rows, "x", cols, ", but no side may be longer than ", longest_side));
  }
  return Maze({static_cast<int>(rows), static_cast<int>(cols)});
}

void mark_start(Maze& maze, int cell, bool& marked, const Line& line, std::size_t column) {
  if (marked)
    line.fail(column, cat("a second start; the first is in the maze's ", place_name(maze, maze.start)));
  maze.start = cell;
  marked = true;
}

}  // namespace oracles::mouse
