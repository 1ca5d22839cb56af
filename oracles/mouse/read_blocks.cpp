// The forms with one character a cell: block grids, and MovingAI game maps.
#include <algorithm>
#include <vector>

#include "oracles/mouse/forms.hpp"
#include "oracles/protocol.hpp"

namespace oracles::mouse {
namespace {

constexpr std::string_view block_characters = "# .SACGB";

bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

void join_open_cells(Maze& maze) {
  for (int cell = 0; cell < maze.cells(); ++cell) {
    if (maze.is_solid(cell)) continue;
    for (const Direction way : {east, south}) {
      if (!maze.on_rim(cell, way) && !maze.is_solid(maze.beyond(cell, way))) maze.open(cell, way);
    }
  }
}

// Whether the text holds a word: a run of letters or digits that one typo in a row of blocks would not
// explain.
bool has_word(std::string_view text) {
  int run = 0;
  int foreign = 0;
  for (const char c : text) {
    const bool letter = (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
    run = letter ? run + 1 : 0;
    foreign = letter ? foreign + (is_one_of(c, block_characters) ? 0 : 1) : 0;
    if (foreign >= 2 || (foreign == 1 && run >= 3)) return true;
  }
  return false;
}

// The rows, all cut at one margin. Spaces before a wall that runs down the whole left side are indentation.
// Without such a wall they are floor, and so is a line of spaces, unless the grid draws its floor with dots.
struct BlockRows {
  std::vector<Line> rows;
  std::size_t margin = 0;
  std::size_t width = 0;
};

BlockRows block_rows(Lines lines) {
  const std::size_t indent = lines.front().indent();
  const bool walled = std::ranges::all_of(
      lines, [&](const Line& line) { return line.indent() == indent && line.at(indent) == '#'; });
  const bool dotted = std::ranges::any_of(lines, [](const Line& line) { return is_one_of('.', line.text); });
  BlockRows grid{.margin = walled ? indent : 0};
  for (const Line& line : lines) {
    if (!walled && !dotted && !grid.rows.empty()) grid.rows.resize(grid.rows.size() + line.space_lines_above);
    grid.rows.push_back(line);
    grid.width = std::max(grid.width, line.text.size() - grid.margin);
  }
  return grid;
}

// The value on a header line such as `height 49`, if the line starts with `key`.
std::optional<std::string_view> header_value(const Line& line, std::string_view key) {
  std::string_view rest = line.text;
  return same_word(take_word(rest), key) ? std::optional(trim(rest)) : std::nullopt;
}

int header_side(Lines header, std::string_view key) {
  for (const Line& line : header) {
    const auto value = header_value(line, key);
    if (!value) continue;
    if (const auto side = read_side(*value)) return *side;
    line.fail(line.text.size() - value->size(),
              cat("the ", key, " must be a number from 1 to ", longest_side));
  }
  header.back().fail(0, cat("the header lacks its line `", key, " N`"));
}

// The lines up to and including `map`; none if that is not among the first few.
Lines game_map_header(Lines lines) {
  for (std::size_t i = 1; i < std::min<std::size_t>(lines.size(), 4); ++i) {
    if (same_word(trim(lines[i].text), "map")) return lines.first(i + 1);
  }
  return {};
}

}  // namespace

bool begins_blocks(const Line& line) {
  if (line.text.find_first_not_of(block_characters) == std::string_view::npos) return true;
  return line.text.find_first_of("#.") != std::string_view::npos && !has_word(line.text);
}

Maze read_blocks(Lines lines) {
  const BlockRows grid = block_rows(lines);
  Maze maze = sized_maze(grid.rows.size(), grid.width, lines.front());
  bool start_marked = false;
  for (int cell = 0; cell < maze.cells(); ++cell) {
    const Line& line = grid.rows[maze.row_of(cell)];
    const std::size_t column = grid.margin + maze.col_of(cell);
    switch (line.at(column)) {
      case ' ':
      case '.': break;
      case '#': maze.fill(cell); break;
      case 'S':
      case 'A': mark_start(maze, cell, start_marked, line, column); break;
      case 'C':
      case 'G':
      case 'B': maze.put_cheese(cell); break;
      default:
        line.expected(column, "# (wall), . or a space (floor), S or A (the start), or C, G or B (cheese)");
    }
  }
  if (!start_marked) lines.front().fail(grid.margin, "this grid has no start: mark one cell S or A");
  join_open_cells(maze);
  return maze;
}

bool begins_game_map(Lines lines) {
  const Line& first = lines.front();
  if (header_value(first, "type") == "octile") return true;
  return (header_value(first, "height") || header_value(first, "width")) && !game_map_header(lines).empty();
}

Maze read_game_map(Lines lines) {
  const Lines header = game_map_header(lines);
  if (header.empty()) lines.front().fail(0, "the lines `height N`, `width N` and `map` must follow this one");
  Maze maze({header_side(header, "height"), header_side(header, "width")});
  const Lines rows = lines.subspan(header.size());
  if (std::ssize(rows) != maze.rows()) {
    const Line& place = std::ssize(rows) > maze.rows() ? rows[maze.rows()] : lines.back();
    place.fail(0, cat("the height is ", maze.rows(), ", but the map's rows number ", rows.size()));
  }
  for (int row = 0; row < maze.rows(); ++row) {
    const Line& line = rows[row];
    for (int col = 0; col < maze.cols(); ++col) {
      if (is_one_of(line.at(col), "@OTW")) {
        maze.fill(maze.cell_at(row, col));
      } else if (!is_one_of(line.at(col), ".GS")) {
        line.expected(col, cat("terrain (one of . G S @ O T W) in all ", maze.cols(), " columns"));
      }
    }
    if (std::ssize(line.text) > maze.cols()) line.expected(maze.cols(), "the row to end at the map's width");
  }
  while (maze.start < maze.cells() && maze.is_solid(maze.start)) ++maze.start;
  if (maze.start == maze.cells()) rows.front().fail(0, "this map has no open cell to start in");
  join_open_cells(maze);
  maze.adaptive = true;
  return maze;
}

}  // namespace oracles::mouse
