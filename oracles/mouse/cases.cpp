#include "oracles/mouse/cases.hpp"

#include <algorithm>
#include <tuple>

#include "oracles/mouse/draw.hpp"
#include "oracles/mouse/generate.hpp"
#include "oracles/mouse/read.hpp"
#include "oracles/random.hpp"

namespace oracles::mouse {
namespace {

constexpr int statement_side = 100;
constexpr int longest_tried_corridor = 12;
// In a maze of up to this many cells, single rows, columns and walls are taken out too.
constexpr int most_cells_edited_singly = 150;

// What "simpler" means: each of these counts only where those before it are equal.
auto complexity(const Maze& maze) {
  int passages = 0;
  int cheeses = maze.adaptive ? 1 : 0;
  for (int cell = 0; cell < maze.cells(); ++cell) {
    passages += (maze.has_wall(cell, east) ? 0 : 1) + (maze.has_wall(cell, south) ? 0 : 1);
    cheeses += maze.has_cheese(cell) ? 1 : 0;
  }
  return std::tuple(maze.cells(), passages, maze.bounds.rows * maze.bounds.cols, cheeses);
}

// The maze without `count` of its rows, or columns, from `first` on. What lay on both sides is joined, and a
// start that lay in them moves to the nearest cell.
Maze without_lanes(const Maze& maze, bool rows, int first, int count) {
  Maze less({maze.rows() - (rows ? count : 0), maze.cols() - (rows ? 0 : count)});
  const auto old_cell = [&](int cell) {
    const auto old = [&](int lane, bool cut) { return cut && lane >= first ? lane + count : lane; };
    return maze.cell_at(old(less.row_of(cell), rows), old(less.col_of(cell), !rows));
  };
  for (int cell = 0; cell < less.cells(); ++cell) {
    if (maze.has_cheese(old_cell(cell))) less.put_cheese(cell);
    for (const Direction way : {east, south}) {
      if (!maze.has_wall(old_cell(cell), way)) less.open(cell, way);
    }
  }
  const auto moved = [&](int lane, bool cut, int lanes) {
    return cut && lane >= first ? std::min(std::max(lane - count, first), lanes - 1) : lane;
  };
  less.start = less.cell_at(moved(maze.row_of(maze.start), rows, less.rows()),
                            moved(maze.col_of(maze.start), !rows, less.cols()));
  less.adaptive = maze.adaptive;
  if (maze.bounds != Size{maze.rows(), maze.cols()}) less.bounds = maze.bounds;
  return less;
}

void add_cuts(const Maze& maze, std::vector<Maze>& mazes) {
  for (const bool rows : {true, false}) {
    const int lanes = rows ? maze.rows() : maze.cols();
    for (int count = lanes / 2; count > 0; count /= 2) {
      const int step = maze.cells() <= most_cells_edited_singly ? count : lanes - count;
      for (int first = 0; first + count <= lanes; first += step)
        mazes.push_back(without_lanes(maze, rows, first, count));
    }
  }
}

// Straight corridors, run through in each direction. Many faults depend only on how far the mouse must go.
void add_corridors(const Maze& maze, std::vector<Maze>& mazes) {
  const std::vector<int> reachable = reachable_cells(maze);
  const bool has_cheese = std::ranges::any_of(reachable, [&](int cell) { return maze.has_cheese(cell); });
  for (int length = 1; length <= longest_tried_corridor; ++length) {
    for (const Direction way : {east, south, west, north}) {
      Maze corridor(way == east || way == west ? Size{1, length} : Size{length, 1});
      for (int cell = 0; cell < length; ++cell) corridor.open(cell, way);
      corridor.start = way == east || way == south ? 0 : length - 1;
      if (has_cheese || maze.adaptive) corridor.put_cheese(length - 1 - corridor.start);
      mazes.push_back(std::move(corridor));
    }
  }
}

void add_edits(const Maze& maze, std::vector<Maze>& mazes) {
  mazes.emplace_back(maze).bounds = {maze.rows(), maze.cols()};
  mazes.emplace_back(maze).remove_cheese();
  mazes.back().adaptive = false;
  if (maze.cells() > most_cells_edited_singly) return;
  for (int cell = 0; cell < maze.cells(); ++cell) {
    mazes.emplace_back(maze).enclose(cell);
    for (const Direction way : {east, south}) mazes.emplace_back(maze).close(cell, way);
  }
}

}  // namespace

std::string random_case(std::uint64_t seed, std::size_t number) {
  Random random(seed);
  const auto up_to = [&](std::size_t most) { return 1 + static_cast<int>(random.below(most)); };
  // One case in a hundred is as large as the statement allows, since such a case takes far longer.
  const bool large = number % 100 == 99;
  const std::size_t side = large ? statement_side : std::min<std::size_t>(2 + number / 8, 20);
  Recipe recipe{static_cast<Kind>(random.below(kind_names.size())),
                {up_to(side), up_to(side)},
                static_cast<Cheese>(random.below(cheese_names.size()))};
  if (large && random.below(2) == 0) recipe = {Kind::corridor, {statement_side, statement_side}, Cheese::far};
  if (recipe.size == Size{1, 1} && recipe.cheese == Cheese::walled_off) recipe.cheese = Cheese::none;
  if (random.below(5) == 0) recipe.bounds = {up_to(statement_side), up_to(statement_side)};
  return write_maze(generate_maze(recipe, random.next()));
}

std::vector<std::string> simpler_cases(std::string_view input) {
  const Maze maze = read_maze(input);
  std::vector<Maze> mazes;
  add_corridors(maze, mazes);
  add_cuts(maze, mazes);
  add_edits(maze, mazes);
  const auto present = complexity(maze);
  std::erase_if(mazes, [&](const Maze& other) { return complexity(other) >= present; });
  std::ranges::stable_sort(mazes, {}, complexity);
  std::vector<std::string> cases;
  cases.reserve(mazes.size());
  for (const Maze& other : mazes) cases.push_back(write_maze(other));
  return cases;
}

}  // namespace oracles::mouse
