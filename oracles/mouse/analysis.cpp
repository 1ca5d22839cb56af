#include "oracles/mouse/analysis.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "oracles/mouse/trek.hpp"
#include "oracles/random.hpp"

namespace oracles::mouse {
namespace {

// Each strategy sniffs in every cell that it enters, and stops when it smells cheese or runs out of moves.
// It returns whether it stopped sooner, believing that it had been everywhere.

bool searching(const Trek& trek) { return !trek.may_say_found() && trek.moves() <= trek.budget(); }

bool step_and_sniff(Trek& trek, Direction way) {
  if (!trek.move(way)) return false;
  trek.sniff();
  return true;
}

// Keeps its left hand on the wall until it is about to repeat its first step.
bool follow_wall(Trek& trek) {
  std::optional<Direction> first_step;
  Direction way = north;
  while (searching(trek) && (first_step || trek.moves() < 4)) {
    if (trek.here() == trek.maze().start && way == first_step) return true;
    const bool moved = step_and_sniff(trek, way);
    if (moved && !first_step) first_step = way;
    way = turned(way, moved ? 3 : 1);
  }
  return !first_step;
}

// Tries every way but the one it came by, and remembers no cell.
bool backtrack_without_memory(Trek& trek) {
  struct Call {
    Direction next;
    std::uint8_t ways_left;
  };
  std::vector<Call> calls{{north, 4}};
  // The search stops at a depth of four calls for each cell. A cell has only four ways in, so a deeper search
  // is going round a loop for ever.
  while (searching(trek) && calls.size() <= 4 * trek.reachable().size()) {
    Call& call = calls.back();
    const Direction way = call.next;
    if (call.ways_left == 0) {
      calls.pop_back();
      if (calls.empty()) return true;
      trek.move(way);
    } else {
      call = {turned(way, 1), static_cast<std::uint8_t>(call.ways_left - 1)};
      if (step_and_sniff(trek, way)) calls.push_back({turned(way, 3), 3});
    }
  }
  return false;
}

bool seek_least_visited(Trek& trek) {
  const Maze& maze = trek.maze();
  std::vector<int> visits(maze.cells());
  std::vector<std::uint8_t> bumped(maze.cells());
  visits[trek.here()] = 1;
  while (searching(trek)) {
    const int cell = trek.here();
    const Direction way = std::ranges::min(directions, {}, [&](Direction option) {
      if ((bumped[cell] >> option & 1) != 0) return INT32_MAX;
      return maze.on_rim(cell, option) ? 0 : visits[maze.beyond(cell, option)];
    });
    if (step_and_sniff(trek, way)) {
      ++visits[trek.here()];
    } else {
      bumped[cell] |= 1 << way;
    }
  }
  return false;
}

bool walk_at_random(Trek& trek) {
  Random random(1);
  while (searching(trek)) step_and_sniff(trek, directions[random.below(4)]);
  return false;
}

Attempt attempt(std::string_view name, bool (*strategy)(Trek&), Trek trek) {
  using enum Attempt::Outcome;
  trek.sniff();
  const bool concluded = strategy(trek);
  if (trek.moves() > trek.budget() || (!concluded && !trek.may_say_found()))
    return {name, over_budget, trek.budget(), 0};
  if (trek.may_say_found() || trek.may_say_none()) return {name, passed, trek.moves(), trek.marks()};
  return {name, gave_up, trek.moves(), 0};
}

}  // namespace

Analysis analyse(const Maze& maze) {
  const Trek trek(maze);
  Analysis analysis{.reachable = static_cast<int>(trek.reachable().size()),
                    .nearest_cheese = trek.nearest_cheese()};
  for (int cell = 0; cell < maze.cells(); ++cell) {
    analysis.open_cells += maze.is_solid(cell) ? 0 : 1;
    analysis.cheeses += maze.has_cheese(cell) ? 1 : 0;
  }
  int doorways = 0;
  for (const int cell : trek.reachable()) {
    const int exits = 4 - std::popcount(maze.walls(cell));
    doorways += exits;
    analysis.dead_ends += exits == 1 ? 1 : 0;
  }
  analysis.loops = doorways / 2 - analysis.reachable + 1;
  analysis.attempts = {attempt("wall follower", follow_wall, trek),
                       attempt("backtracker without memory", backtrack_without_memory, trek),
                       attempt("least-visited cell", seek_least_visited, trek),
                       attempt("random walk", walk_at_random, trek)};
  return analysis;
}

}  // namespace oracles::mouse
