// Micromouse text: lines of posts and walls alternate with lines of cells.
#include <algorithm>

#include "oracles/mouse/forms.hpp"
#include "oracles/protocol.hpp"

namespace oracles::mouse {
namespace {

bool is_post(char c) { return c == 'o' || c == '+'; }

// Where the posts stand, as the top line shows.
struct Posts {
  std::size_t first;
  std::size_t pitch;
  std::size_t cols;
  std::size_t column(std::size_t col) const { return first + col * pitch; }
};

Posts measure_posts(const Line& top) {
  const std::size_t first = top.indent();
  if (!is_post(top.at(first))) top.expected(first, "the top rim, a line like +---+---+");
  const std::size_t second = top.text.find_first_not_of("- ", first + 1);
  if (!is_post(top.at(second))) top.expected(std::min(second, top.text.size()), "a post, + or o");
  if (second == first + 1) top.expected(second, "a wall, -, between two posts");
  const std::size_t pitch = second - first;
  return {first, pitch, (top.text.size() - first + pitch - 2) / pitch};
}

void check_margins(const Line& line, const Posts& posts) {
  if (line.indent() < posts.first) line.expected(line.indent(), "the same indentation as the top line's");
  const std::size_t extra = line.text.find_first_not_of(' ', posts.column(posts.cols) + 1);
  if (extra != std::string_view::npos) line.expected(extra, "the line to end where the top line does");
}

// Opens the cells of `row` northwards wherever the line above them has a gap. `row` may be one past the last.
void read_wall_line(const Line& line, const Posts& posts, int row, Maze& maze) {
  const bool rim = row == 0 || row == maze.rows();
  for (int col = 0; col <= maze.cols(); ++col) {
    const std::size_t post = posts.column(col);
    if (!is_post(line.at(post))) line.expected(post, "a post, + or o");
    if (col == maze.cols()) break;
    const bool wall = rim || line.at(post + 1) == '-';
    for (std::size_t at = post + 1; at < post + posts.pitch; ++at) {
      if (line.at(at) == (wall ? '-' : ' ')) continue;
      line.expected(at, rim ? "-, as the rim must be closed" : "only - or only spaces between two posts");
    }
    if (!wall) maze.open(maze.cell_at(row, col), north);
  }
}

void read_cell_line(const Line& line, const Posts& posts, int row, Maze& maze, bool& start_marked) {
  for (int col = 0; col <= maze.cols(); ++col) {
    const std::size_t side = posts.column(col);
    const bool rim = col == 0 || col == maze.cols();
    if (line.at(side) != '|' && (rim || line.at(side) != ' ')) {
      line.expected(side, rim ? "|, as the rim must be closed" : "| or a space below a post");
    }
    if (col == maze.cols()) break;
    const int cell = maze.cell_at(row, col);
    if (line.at(side) == ' ') maze.open(cell, west);
    for (std::size_t at = side + 1; at < side + posts.pitch; ++at) {
      switch (line.at(at)) {
        case ' ': break;
        case 'S': mark_start(maze, cell, start_marked, line, at); break;
        case 'C':
        case 'G': maze.put_cheese(cell); break;
        default: line.expected(at, "a space, S (the start) or G (cheese) in a cell");
      }
    }
  }
}

}  // namespace

bool begins_posts(const Line& line) {
  const std::string_view text = trim(line.text);
  if (text.starts_with('|')) return true;
  if (text.size() < 3 || !is_post(text[0])) return false;
  if (text.substr(1, 2) == "--") return true;
  return text.find_first_not_of("o+- ") == std::string_view::npos && !is_post(text[1]);
}

Maze read_posts(Lines lines) {
  const Posts posts = measure_posts(lines.front());
  const auto last = std::find_if(lines.rbegin(), lines.rend(), begins_posts);
  const std::size_t drawn = lines.rend() - last;
  if (drawn == 1) lines.front().fail(posts.first, "the maze has a top rim, but no cells below it");
  Maze maze = sized_maze(drawn / 2, posts.cols, lines.front());
  maze.start = maze.cell_at(maze.rows() - 1, 0);
  bool start_marked = false;
  for (std::size_t i = 0; i < drawn; ++i) {
    const int row = static_cast<int>(i / 2);
    if (i % 2 == 0) {
      read_wall_line(lines[i], posts, row, maze);
    } else {
      read_cell_line(lines[i], posts, row, maze, start_marked);
    }
    check_margins(lines[i], posts);
  }
  if (drawn % 2 == 0)
    last->fail(posts.first, "the bottom rim, a line like the top one, must follow this line");
  if (drawn < lines.size()) {
    lines[drawn].fail(lines[drawn].indent(), "text below the maze; a title belongs above it");
  }
  return maze;
}

}  // namespace oracles::mouse
