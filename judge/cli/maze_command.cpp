#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/print_error.hpp"
#include "judge/cli/commands.hpp"
#include "judge/tools/maze.hpp"
#include "oracles/mouse/draw.hpp"
#include "oracles/mouse/generate.hpp"
#include "oracles/mouse/read.hpp"

namespace judge::cli {
namespace {

namespace mouse = oracles::mouse;

mouse::Size size_option(std::string_view option, const std::string& text) {
  if (const auto size = mouse::read_size(text)) return *size;
  throw base::UserError(fmt::format("{} takes ROWSxCOLS, each from 1 to {}, such as 16x16; not {}", option,
                                    mouse::longest_side, base::quote(text)));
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
    throw base::UserError(fmt::format("--bounds {} is smaller than --size {}", request.bounds, request.size));
  }
  if (recipe.cheese == mouse::Cheese::walled_off && size == mouse::Size{1, 1}) {
    throw base::UserError("a maze needs two cells or more for its cheese to be walled off");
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
                  {"-o,--out", "FILE", "Write it here, not to stdout; only a generated maze is replaced",
                   &request->out}},
      .action = [request] {
        const std::string text = mouse::write_maze(mouse::generate_maze(recipe_for(*request), request->seed));
        if (request->out.empty()) {
          fmt::print("{}", text);
        } else {
          tools::save_maze(request->out, text);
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
            fmt::print("{}", mouse::write_maze(tools::load_maze(*file)));
            return 0;
          }};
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
                tools::report_on_maze(file);
              } catch (const base::UserError& error) {
                base::print_error("judge: {}\n", base::printable(error.what()));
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

}  // namespace judge::cli
