// A maze: a grid of cells with walls between them and a sealed rim. Cells are numbered row by row, from the
// top.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace oracles::mouse {

enum Direction : std::uint8_t { north, east, south, west };
inline constexpr std::array<Direction, 4> directions{north, east, south, west};

// The direction after `turns` right turns.
constexpr Direction turned(Direction way, int turns) { return static_cast<Direction>((way + turns) % 4); }
constexpr Direction opposite(Direction way) { return turned(way, 2); }

// Room for a 1000x1000 maze drawn in blocks, and for the usual game maps.
inline constexpr int longest_side = 4096;

struct Size {
  int rows = 0;
  int cols = 0;
  bool operator==(const Size&) const = default;
};

class Maze {
 public:
  // Every wall stands, and there is no cheese.
  explicit Maze(Size size);

  int rows() const { return size_.rows; }
  int cols() const { return size_.cols; }
  int cells() const { return size_.rows * size_.cols; }
  int cell_at(int row, int col) const { return row * size_.cols + col; }
  int row_of(int cell) const { return cell / size_.cols; }
  int col_of(int cell) const { return cell % size_.cols; }

  bool on_rim(int cell, Direction way) const;
  // The neighbour that way, which must not be beyond the rim.
  int beyond(int cell, Direction way) const { return cell + strides_[way]; }

  unsigned walls(int cell) const { return cells_[cell] & all_walls; }  // N=1 E=2 S=4 W=8
  bool has_wall(int cell, Direction way) const { return (cells_[cell] >> way & 1) != 0; }
  bool has_cheese(int cell) const { return (cells_[cell] & cheese_bit) != 0; }
  bool is_solid(int cell) const { return (cells_[cell] & solid_bit) != 0; }

  // These three change a wall in both cells that share it, and never change the rim.
  void open(int cell, Direction way);
  void close(int cell, Direction way);
  void enclose(int cell);

  void fill(int cell);  // encloses it, as a block of wall
  void put_cheese(int cell) { cells_[cell] |= cheese_bit; }
  void remove_cheese();

  bool operator==(const Maze&) const = default;

  int start = 0;
  bool adaptive = false;  // the cheese is in the last reachable cell to be sniffed
  Size bounds;            // what the mouse is told; no smaller than the maze

 private:
  static constexpr std::uint8_t all_walls = 15;
  static constexpr std::uint8_t cheese_bit = 16;
  static constexpr std::uint8_t solid_bit = 32;

  Size size_;
  std::array<int, 4> strides_;
  std::vector<std::uint8_t> cells_;
};

// The cells that can be reached from the start, nearest first.
std::vector<int> reachable_cells(const Maze& maze);

// "row 2, column 5", counted from 1 at the top left.
std::string place_name(const Maze& maze, int cell);

}  // namespace oracles::mouse
