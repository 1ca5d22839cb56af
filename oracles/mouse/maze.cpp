#include "oracles/mouse/maze.hpp"

#include "oracles/protocol.hpp"

namespace oracles::mouse {

Maze::Maze(Size size)
    : bounds(size), size_(size), strides_{-size.cols, 1, size.cols, -1}, cells_(cells(), all_walls) {}

bool Maze::on_rim(int cell, Direction way) const {
  if (way == north) return cell < cols();
  if (way == south) return cell >= cells() - cols();
  return col_of(cell) == (way == west ? 0 : cols() - 1);
}

void Maze::open(int cell, Direction way) {
  if (on_rim(cell, way)) return;
  cells_[cell] &= ~(1 << way);
  cells_[beyond(cell, way)] &= ~(1 << opposite(way));
}

void Maze::close(int cell, Direction way) {
  if (has_wall(cell, way)) return;
  cells_[cell] |= 1 << way;
  cells_[beyond(cell, way)] |= 1 << opposite(way);
}

void Maze::enclose(int cell) {
  for (const Direction way : directions) close(cell, way);
}

void Maze::fill(int cell) {
  enclose(cell);
  cells_[cell] |= solid_bit;
}

void Maze::remove_cheese() {
  for (std::uint8_t& cell : cells_) cell &= ~cheese_bit;
}

std::vector<int> reachable_cells(const Maze& maze) {
  std::vector<int> order{maze.start};
  std::vector<bool> seen(maze.cells());
  seen[maze.start] = true;
  for (std::size_t i = 0; i < order.size(); ++i) {
    for (const Direction way : directions) {
      if (maze.has_wall(order[i], way)) continue;
      const int next = maze.beyond(order[i], way);
      if (!seen[next]) order.push_back(next);
      seen[next] = true;
    }
  }
  return order;
}

std::string place_name(const Maze& maze, int cell) {
  return cat("row ", maze.row_of(cell) + 1, ", column ", maze.col_of(cell) + 1);
}

}  // namespace oracles::mouse
