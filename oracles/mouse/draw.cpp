#include "oracles/mouse/draw.hpp"

#include <algorithm>

#include "oracles/protocol.hpp"

namespace oracles::mouse {
namespace {

// Rows [top, bottom) and columns [left, right).
struct Window {
  int top;
  int left;
  int bottom;
  int right;
};

Window window_round(const Maze& maze, int cell, Size most) {
  const int rows = std::min(maze.rows(), most.rows);
  const int cols = std::min(maze.cols(), most.cols);
  const int top = std::clamp(maze.row_of(cell) - rows / 2, 0, maze.rows() - rows);
  const int left = std::clamp(maze.col_of(cell) - cols / 2, 0, maze.cols() - cols);
  return {top, left, top + rows, left + cols};
}

bool has_blocks(const Maze& maze) {
  for (int cell = 0; cell < maze.cells(); ++cell) {
    if (maze.is_solid(cell)) return true;
  }
  return false;
}

// Draws a window of a maze: as a file has it, or with a trek on it.
class Picture {
 public:
  Picture(const Maze& maze, const Trek* trek, Window window) : maze_(maze), trek_(trek), window_(window) {}

  std::string in_posts() const {
    std::string text = wall_line(window_.top, north);
    for (int row = window_.top; row < window_.bottom; ++row) text += cell_line(row) + wall_line(row, south);
    return text + column_numbers(4, 2);
  }

  std::string in_blocks() const {
    std::string text;
    for (int row = window_.top; row < window_.bottom; ++row) {
      for (int col = window_.left; col < window_.right; ++col) {
        const int cell = maze_.cell_at(row, col);
        const bool solid = maze_.is_solid(cell);
        text += solid ? '#' : mark(cell, trek_ ? ' ' : '.');
        if (trek_) text += solid ? '#' : doubt(cell);
      }
      text += row_end(row);
    }
    return text + column_numbers(2, 0);
  }

 private:
  // A file has no numbers.
  std::string row_end(int row) const { return trek_ ? cat(' ', row + 1, '\n') : "\n"; }

  // A number that would touch the one before it is left out.
  std::string column_numbers(std::size_t cell_width, std::size_t indent) const {
    if (!trek_) return {};
    std::string line;
    for (int col = window_.left; col < window_.right; ++col) {
      const std::size_t at = indent + cell_width * (col - window_.left);
      if (!line.empty() && line.size() >= at) continue;
      line.resize(at, ' ');
      line += cat(col + 1);
    }
    return line + '\n';
  }

  char mark(int cell, char floor) const {
    if (trek_ && cell == trek_->here()) return '@';
    if (cell == maze_.start) return 'S';
    if (maze_.has_cheese(cell)) return trek_ ? 'C' : 'G';
    return trek_ && trek_->trace(cell).visited ? "^>v<"[trek_->trace(cell).last_exit] : floor;
  }

  char doubt(int cell) const {
    return trek_ && trek_->trace(cell).visited && !trek_->trace(cell).sniffed ? '?' : ' ';
  }

  bool crossed(int cell, Direction way) const {
    if (!trek_) return false;
    return (trek_->trace(cell).exits >> way & 1) != 0 ||
           (trek_->trace(maze_.beyond(cell, way)).exits >> opposite(way) & 1) != 0;
  }

  char side(int cell, Direction way) const {
    if (maze_.has_wall(cell, way)) return '|';
    return crossed(cell, way) ? '.' : ' ';
  }

  std::string wall_line(int row, Direction way) const {
    std::string line = "+";
    for (int col = window_.left; col < window_.right; ++col) {
      const int cell = maze_.cell_at(row, col);
      const char* gap = !maze_.has_wall(cell, way) && crossed(cell, way) ? " . +" : "   +";
      line += maze_.has_wall(cell, way) ? "---+" : gap;
    }
    return line + '\n';
  }

  std::string cell_line(int row) const {
    std::string line(1, side(maze_.cell_at(row, window_.left), west));
    for (int col = window_.left; col < window_.right; ++col) {
      const int cell = maze_.cell_at(row, col);
      const bool start_hides_cheese = !trek_ && cell == maze_.start && maze_.has_cheese(cell);
      line += {' ', mark(cell, ' '), start_hides_cheese ? 'G' : doubt(cell), side(cell, east)};
    }
    return line + row_end(row);
  }

  const Maze& maze_;
  const Trek* trek_;
  Window window_;
};

}  // namespace

std::string write_maze(const Maze& maze) {
  std::string text = maze.adaptive ? "cheese: adaptive\n" : "";
  if (maze.bounds != Size{maze.rows(), maze.cols()}) {
    text += cat("bounds: ", maze.bounds.rows, " ", maze.bounds.cols, "\n");
  }
  const Picture picture(maze, nullptr, {0, 0, maze.rows(), maze.cols()});
  return text + (has_blocks(maze) ? picture.in_blocks() : picture.in_posts());
}

std::string draw_trek(const Trek& trek) {
  const Maze& maze = trek.maze();
  const bool blocks = has_blocks(maze);
  const Window window = window_round(maze, trek.here(), blocks ? Size{46, 52} : Size{23, 26});
  const Picture picture(maze, &trek, window);
  std::string text = blocks ? picture.in_blocks() : picture.in_posts();
  if (window.bottom - window.top < maze.rows() || window.right - window.left < maze.cols()) {
    text += cat("Rows ", window.top + 1, " to ", window.bottom, " and columns ", window.left + 1, " to ",
                window.right, " of a ", maze.rows(), "x", maze.cols(), " maze.\n");
  }
  return text + "@ mouse   S start   C cheese   ^>v< how it last left a cell   ? visited, but not sniffed\n";
}

std::string trek_scene(const Trek& trek, const std::string& reason, std::optional<int> blamed) {
  const Maze& maze = trek.maze();
  const auto place = [&](int cell) { return cat("[", maze.row_of(cell), ",", maze.col_of(cell), "]"); };
  std::string cheese;
  std::string walls;
  for (int cell = 0; cell < maze.cells(); ++cell) {
    if (maze.has_cheese(cell)) cheese += (cheese.empty() ? "" : ",") + place(cell);
    if (cell > 0 && maze.col_of(cell) == 0) walls += "\",\"";
    walls += "0123456789abcdef"[maze.walls(cell)];
  }
  return cat(R"({"kind":"mouse","rows":)", maze.rows(), R"(,"cols":)", maze.cols(), R"(,"start":)",
             place(maze.start), R"(,"cheese":[)", cheese, R"(],"walls":[")", walls, R"("],"reachable":)",
             trek.reachable().size(),
             blamed ? cat(R"(,"fault":{"reason":")", reason, R"(","cell":)", place(*blamed), "}") : "", "}");
}

}  // namespace oracles::mouse
