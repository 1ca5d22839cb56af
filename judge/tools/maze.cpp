#include "judge/tools/maze.hpp"

#include <fmt/format.h>

#include "judge/base/encoding.hpp"
#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/files.hpp"
#include "judge/base/words.hpp"
#include "oracles/mouse/analysis.hpp"
#include "oracles/mouse/draw.hpp"
#include "oracles/mouse/read.hpp"
#include "oracles/oracle.hpp"

namespace judge::tools {
namespace {

namespace mouse = oracles::mouse;

std::string cheese_summary(const mouse::Maze& maze, const mouse::Analysis& analysis) {
  if (maze.adaptive) return "adaptive: in the last reachable cell to be sniffed";
  if (analysis.cheeses == 0) return "none";
  const std::string where = "in " + base::counted(analysis.cheeses, "cell");
  if (!analysis.nearest_cheese) return where + ", out of reach";
  return where + "; the nearest is at " + mouse::place_name(maze, *analysis.nearest_cheese);
}

std::string attempt_summary(const mouse::Attempt& attempt) {
  using enum mouse::Attempt::Outcome;
  if (attempt.outcome == over_budget) return "defeated: runs out of moves";
  if (attempt.outcome == gave_up) return "defeated: gives up after " + base::counted(attempt.moves, "move");
  return fmt::format("passes in {}, for {}%", base::counted(attempt.moves, "move"),
                     base::format_number(100 * attempt.marks));
}

// Whether the text is exactly as the judge draws a maze.
bool is_drawn_by_judge(const std::string& text) {
  try {
    return mouse::write_maze(mouse::read_maze(text)) == text;
  } catch (const oracles::InputError&) {
    return false;
  }
}

}  // namespace

void save_maze(const std::string& file, const std::string& text) {
  if (fs::is_directory(file)) throw base::UserError(fmt::format("--out {} is a folder; name a file", file));
  constexpr std::size_t largest_maze = 64 << 20;
  const std::string present = fs::is_regular_file(file) ? base::read_user_file(file, largest_maze) : "";
  if (!present.empty() && !is_drawn_by_judge(present)) {
    throw base::UserError(fmt::format(
        "--out {} is already there, and is not a generated maze; move it away, or name another file", file));
  }
  base::write_file(file, text);
}

mouse::Maze load_maze(const std::string& file) {
  try {
    return mouse::read_maze(base::clean_text(base::read_user_file(file)));
  } catch (const oracles::InputError& error) {
    throw base::UserError(error.in_file(file));
  }
}

void report_on_maze(const std::string& file) {
  const mouse::Maze maze = load_maze(file);
  const mouse::Analysis analysis = mouse::analyse(maze);
  const auto row = [](std::string_view label, const std::string& text) {
    fmt::print("  {:<28}{}\n", label, text);
  };
  fmt::print("{}\n", base::printable(file));
  row("size", fmt::format("{}x{}; the mouse is told {}x{}", maze.rows(), maze.cols(), maze.bounds.rows,
                          maze.bounds.cols));
  row("start", mouse::place_name(maze, maze.start));
  row("reachable", fmt::format("{} of {}", analysis.reachable, base::counted(analysis.open_cells, "cell")));
  row("cheese", cheese_summary(maze, analysis));
  row("loops", std::to_string(analysis.loops));
  row("dead ends", std::to_string(analysis.dead_ends));
  for (const mouse::Attempt& attempt : analysis.attempts) row(attempt.strategy, attempt_summary(attempt));
}

}  // namespace judge::tools
