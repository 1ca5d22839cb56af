#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "judge/base/encoding.hpp"
#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/files.hpp"
#include "judge/base/print_error.hpp"
#include "judge/base/words.hpp"
#include "judge/cli/commands.hpp"
#include "oracles/mouse/analysis.hpp"
#include "oracles/mouse/draw.hpp"
#include "oracles/mouse/generate.hpp"
#include "oracles/mouse/read.hpp"
#include "oracles/oracle.hpp"

namespace judge {
namespace {

namespace mouse = oracles::mouse;

mouse::Maze load_maze(const std::string& file) {
  try {
    return mouse::read_maze(clean_text(read_user_file(file)));
  } catch (const oracles::InputError& error) {
    throw UserError(error.in_file(file));
  }
}

mouse::Size size_option(std::string_view option, const std::string& text) {
  if (const auto size = mouse::read_size(text)) return *size;
  throw UserError(fmt::format("{} takes ROWSxCOLS, each from 1 to {}, such as 16x16; not {}", option,
                              mouse::longest_side, quote(text)));
}

struct MazeRequest {
  std::string kind = "tree";
  std::string size = "16x16";
  std::string cheese = "far";
  std::string bounds;
  std::uint64_t seed = 1;
  std::string out;
};

mouse::Recipe recipe_for(const MazeRequest& request) {
  const auto position = [](const auto& names, const std::string& name) {
    return std::ranges::find(names, name) - names.begin();
  };
  const mouse::Size size = size_option("--size", request.size);
  const mouse::Recipe recipe{static_cast<mouse::Kind>(position(mouse::kind_names, request.kind)), size,
                             static_cast<mouse::Cheese>(position(mouse::cheese_names, request.cheese)),
                             request.bounds.empty() ? size : size_option("--bounds", request.bounds)};
  if (recipe.bounds.rows < size.rows || recipe.bounds.cols < size.cols) {
    throw UserError(fmt::format("--bounds {} is smaller than --size {}", request.bounds, request.size));
  }
  if (recipe.cheese == mouse::Cheese::walled_off && size == mouse::Size{1, 1}) {
    throw UserError("a maze needs two cells or more for its cheese to be walled off");
  }
  return recipe;
}

Command maze_generate_command() {
  const auto request = std::make_shared<MazeRequest>();
  return {
      .name = "generate",
      .summary = "Make a maze from a seed",
      .footer = "Example: judge maze generate --kind islands --size 15x20 --seed 7 --out maze.txt",
      .options = {{"--kind", "KIND", "The maze's shape (default: tree)", &request->kind, false,
                   std::vector<std::string>(mouse::kind_names.begin(), mouse::kind_names.end())},
                  {"--size", "ROWSxCOLS", "Its size in cells (default: 16x16)", &request->size},
                  {"--cheese", "WHERE", "Where the cheese lies (default: far)", &request->cheese, false,
                   std::vector<std::string>(mouse::cheese_names.begin(), mouse::cheese_names.end())},
                  {"--bounds", "ROWSxCOLS", "What the mouse is told (default: the size)", &request->bounds},
                  {"--seed", "N", "The same seed gives the same maze (default: 1)", &request->seed},
                  {"-o,--out", "FILE", "Write it here, not to stdout", &request->out}},
      .action = [request] {
        const std::string text = mouse::write_maze(mouse::generate_maze(recipe_for(*request), request->seed));
        if (request->out.empty()) {
          fmt::print("{}", text);
        } else {
          write_file(request->out, text);
        }
        return 0;
      }};
}

Command maze_show_command() {
  const auto file = std::make_shared<std::string>();
  return {.name = "show",
          .summary = "Draw a maze as the judge reads it",
          .options = {{"FILE", "", "Micromouse text, a block grid or a MovingAI map", file.get(), true}},
          .action = [file] {
            fmt::print("{}", mouse::write_maze(load_maze(*file)));
            return 0;
          }};
}

std::string cheese_summary(const mouse::Maze& maze, const mouse::Analysis& analysis) {
  if (maze.adaptive) return "adaptive: in the last reachable cell to be sniffed";
  if (analysis.cheeses == 0) return "none";
  const std::string where = "in " + counted(analysis.cheeses, "cell");
  if (!analysis.nearest_cheese) return where + ", out of reach";
  return where + "; the nearest is at " + mouse::place_name(maze, *analysis.nearest_cheese);
}

std::string attempt_summary(const mouse::Attempt& attempt) {
  using enum mouse::Attempt::Outcome;
  if (attempt.outcome == over_budget) return "defeated: runs out of moves";
  if (attempt.outcome == gave_up) return "defeated: gives up after " + counted(attempt.moves, "move");
  return fmt::format("passes in {}, for {}%", counted(attempt.moves, "move"),
                     format_number(100 * attempt.marks));
}

void report_on_maze(const std::string& file) {
  const mouse::Maze maze = load_maze(file);
  const mouse::Analysis analysis = mouse::analyse(maze);
  const auto row = [](std::string_view label, const std::string& text) {
    fmt::print("  {:<28}{}\n", label, text);
  };
  fmt::print("{}\n", printable(file));
  row("size", fmt::format("{}x{}; the mouse is told {}x{}", maze.rows(), maze.cols(), maze.bounds.rows,
                          maze.bounds.cols));
  row("start", mouse::place_name(maze, maze.start));
  row("reachable", fmt::format("{} of {}", analysis.reachable, counted(analysis.open_cells, "cell")));
  row("cheese", cheese_summary(maze, analysis));
  row("loops", std::to_string(analysis.loops));
  row("dead ends", std::to_string(analysis.dead_ends));
  for (const mouse::Attempt& attempt : analysis.attempts) row(attempt.strategy, attempt_summary(attempt));
}

Command maze_check_command() {
  const auto files = std::make_shared<std::vector<std::string>>();
  return {.name = "check",
          .summary = "Report what can be reached, the loops, and which naive strategies a maze defeats",
          .options = {{"FILE", "", "One maze or many", files.get(), true}},
          .action = [files] {
            int status = 0;
            for (const std::string& file : *files) {
              try {
                report_on_maze(file);
              } catch (const UserError& error) {
                print_error("judge: {}\n", printable(error.what()));
                status = 2;
              }
            }
            return status;
          }};
}

}  // namespace

Command maze_command() {
  return {.name = "maze",
          .summary = "Generate, draw and check mazes for the blind mouse",
          .subcommands = {maze_generate_command(), maze_show_command(), maze_check_command()}};
}

}  // namespace judge
