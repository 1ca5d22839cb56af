// What a maze tests, for the instructor who chooses it. Takes time linear in its size.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "oracles/mouse/maze.hpp"

namespace oracles::mouse {

struct Attempt {
  std::string_view strategy;
  enum class Outcome { passed, gave_up, over_budget } outcome;
  std::int64_t moves;
  double marks;  // if it passed
};

struct Analysis {
  int open_cells = 0;
  int reachable = 0;
  int loops = 0;  // how many walls must be added to leave one path between any two reachable cells
  int dead_ends = 0;
  int cheeses = 0;  // those marked in the maze, reachable or not
  std::optional<int> nearest_cheese;
  std::vector<Attempt> attempts;  // of the naive strategies, each played blind under the oracle's rules
};

Analysis analyse(const Maze& maze);

}  // namespace oracles::mouse
