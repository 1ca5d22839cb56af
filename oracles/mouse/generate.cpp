#include "oracles/mouse/generate.hpp"

#include <algorithm>
#include <vector>

#include "oracles/mouse/draw.hpp"
#include "oracles/random.hpp"

namespace oracles::mouse {
namespace {

int draw_below(Random& random, int limit) { return static_cast<int>(random.below(limit)); }

// A random depth-first walk that knocks through to each cell not yet reached.
void carve_tree(Maze& maze, Random& random) {
  std::vector<bool> reached(maze.cells());
  std::vector<int> path{draw_below(random, maze.cells())};
  reached[path.back()] = true;
  while (!path.empty()) {
    const int cell = path.back();
    std::array<Direction, 4> ways{};
    int count = 0;
    for (const Direction way : directions) {
      if (!maze.on_rim(cell, way) && !reached[maze.beyond(cell, way)]) ways[count++] = way;
    }
    if (count == 0) {
      path.pop_back();
      continue;
    }
    const Direction way = ways[draw_below(random, count)];
    maze.open(cell, way);
    path.push_back(maze.beyond(cell, way));
    reached[path.back()] = true;
  }
}

// Takes out one in five of the inner walls, and at least one if there are any.
void carve_loops(Maze& maze, Random& random) {
  std::vector<std::pair<int, Direction>> walls;
  for (int cell = 0; cell < maze.cells(); ++cell) {
    for (const Direction way : {east, south}) {
      if (maze.has_wall(cell, way) && !maze.on_rim(cell, way)) walls.emplace_back(cell, way);
    }
  }
  for (std::size_t left = (walls.size() + 4) / 5; left > 0; --left) {
    std::swap(walls[random.below(walls.size())], walls.back());
    maze.open(walls.back().first, walls.back().second);
    walls.pop_back();
  }
}

// Clears every second ring of cells.
void carve_moats(Maze& maze) {
  const auto ring = [&](int cell) {
    const int row = maze.row_of(cell);
    const int col = maze.col_of(cell);
    return std::min({row, col, maze.rows() - 1 - row, maze.cols() - 1 - col});
  };
  for (int cell = 0; cell < maze.cells(); ++cell) {
    if (ring(cell) % 2 != 0) continue;
    for (const Direction way : {east, south}) {
      if (!maze.on_rim(cell, way) && ring(maze.beyond(cell, way)) == ring(cell)) maze.open(cell, way);
    }
  }
}

void open_all(Maze& maze, Direction way) {
  for (int cell = 0; cell < maze.cells(); ++cell) maze.open(cell, way);
}

void carve_comb(Maze& maze, Random& random) {
  open_all(maze, east);
  const int spine = draw_below(random, maze.cols());
  for (int row = 0; row < maze.rows(); ++row) maze.open(maze.cell_at(row, spine), south);
}

// Carves one passage that winds back and forth along the rows or the columns, starting from either side.
void carve_corridor(Maze& maze, Random& random) {
  const bool along_rows = random.below(2) == 0;
  const int phase = draw_below(random, 2);
  const int lanes = along_rows ? maze.rows() : maze.cols();
  const int far_end = (along_rows ? maze.cols() : maze.rows()) - 1;
  const auto end_of = [&](int lane) {
    const int step = (lane + phase) % 2 == 0 ? far_end : 0;
    return along_rows ? maze.cell_at(lane, step) : maze.cell_at(step, lane);
  };
  open_all(maze, along_rows ? east : south);
  for (int lane = 0; lane < lanes; ++lane) maze.open(end_of(lane), along_rows ? south : east);
  maze.start = end_of(lanes - 1);
}

void carve(Maze& maze, Kind kind, Random& random) {
  maze.start = draw_below(random, kind == Kind::islands ? maze.cols() : maze.cells());
  switch (kind) {
    case Kind::tree: return carve_tree(maze, random);
    case Kind::loops: carve_tree(maze, random); return carve_loops(maze, random);
    case Kind::islands: carve_tree(maze, random); return carve_moats(maze);
    case Kind::hall: open_all(maze, east); return open_all(maze, south);
    case Kind::comb: return carve_comb(maze, random);
    case Kind::corridor: return carve_corridor(maze, random);
  }
}

void place_cheese(Maze& maze, const Recipe& recipe) {
  // Walling off the farthest cell leaves every other cell reachable, because no shortest path leads through
  // it.
  const int farthest = reachable_cells(maze).back();
  const int centre = maze.cell_at(maze.rows() / 2, maze.cols() / 2);
  switch (recipe.cheese) {
    case Cheese::far: return maze.put_cheese(recipe.kind == Kind::islands ? centre : farthest);
    case Cheese::adaptive: maze.adaptive = true; return;
    case Cheese::start: return maze.put_cheese(maze.start);
    case Cheese::none: return;
    case Cheese::walled_off: maze.enclose(farthest); return maze.put_cheese(farthest);
  }
}

struct PackTest {
  std::string_view name;
  Recipe recipe;
};

// The corridor comes last: a wasteful mouse runs out of time there, which would hide its real fault.
constexpr std::array<PackTest, 19> pack_tests{{
    {"sample/01", {Kind::tree, {4, 5}, Cheese::far}},
    {"sample/02", {Kind::loops, {3, 4}, Cheese::none}},
    {"secret/edges/01", {Kind::hall, {1, 1}, Cheese::start}},
    {"secret/edges/02", {Kind::tree, {6, 6}, Cheese::start}},
    {"secret/edges/03", {Kind::hall, {1, 30}, Cheese::far}},
    {"secret/edges/04", {Kind::hall, {25, 1}, Cheese::adaptive}},
    {"secret/loops/01", {Kind::loops, {12, 12}, Cheese::adaptive}},
    {"secret/loops/02", {Kind::islands, {15, 17}, Cheese::far}},
    {"secret/loops/03", {Kind::hall, {10, 14}, Cheese::adaptive}},
    {"secret/loose/01", {Kind::tree, {5, 7}, Cheese::adaptive, {60, 90}}},
    {"secret/loose/02", {Kind::loops, {13, 4}, Cheese::adaptive, {100, 80}}},
    {"secret/nocheese/01", {Kind::hall, {1, 1}, Cheese::none}},
    {"secret/nocheese/02", {Kind::tree, {9, 7}, Cheese::none}},
    {"secret/nocheese/03", {Kind::loops, {12, 12}, Cheese::walled_off}},
    {"secret/nocheese/04", {Kind::islands, {9, 11}, Cheese::none, {20, 20}}},
    {"secret/trees/01", {Kind::tree, {8, 8}, Cheese::far}},
    {"secret/trees/02", {Kind::tree, {16, 16}, Cheese::adaptive}},
    {"secret/trees/03", {Kind::comb, {10, 32}, Cheese::adaptive}},
    {"secret/winding/01", {Kind::corridor, {100, 100}, Cheese::far}},
}};

}  // namespace

Maze generate_maze(const Recipe& recipe, std::uint64_t seed) {
  Random random(seed);
  Maze maze(recipe.size);
  maze.bounds = {std::max(recipe.bounds.rows, maze.rows()), std::max(recipe.bounds.cols, maze.cols())};
  carve(maze, recipe.kind, random);
  place_cheese(maze, recipe);
  return maze;
}

std::map<std::string, std::string> generate_tests(std::uint64_t seed) {
  // Samples are public, so they are the same for every seed.
  Random samples(1);
  Random secrets(seed);
  std::map<std::string, std::string> files;
  for (const PackTest& test : pack_tests) {
    Random& seeds = test.name.starts_with("sample") ? samples : secrets;
    files[std::string(test.name) + ".in"] = write_maze(generate_maze(test.recipe, seeds.next()));
  }
  return files;
}

}  // namespace oracles::mouse
