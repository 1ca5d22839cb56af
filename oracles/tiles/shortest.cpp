#include "oracles/tiles/shortest.hpp"

#include <cstdlib>
#include <vector>

namespace oracles::tiles {
namespace {

// Iterative-deepening A* on the sum of the tiles' Manhattan distances from their places.
class Search {
 public:
  Search(const Board& start, const Board& goal)
      : cells_(static_cast<int>(start.tiles().size())),
        blank_(start.blank()),
        tiles_(start.tiles()),
        distance_(cells_ * cells_),
        neighbours_(cells_) {
    const int side = start.side();
    for (int home = 0; home < cells_; ++home) {
      for (int cell = 0; cell < cells_; ++cell) {
        const int steps = std::abs(home / side - cell / side) + std::abs(home % side - cell % side);
        if (home != goal.blank()) distance_[goal.tiles()[home] * cells_ + cell] = steps;
        if (steps == 1) neighbours_[home].push_back(cell);
      }
    }
  }

  int length() {
    int estimate = 0;
    for (int cell = 0; cell < cells_; ++cell) estimate += distance(tiles_[cell], cell);
    // Every solution's length has the estimate's parity, because each move changes the estimate by one.
    int detours = 0;
    while (!descend(blank_, -1, estimate, detours)) ++detours;
    return estimate + 2 * detours;
  }

 private:
  int distance(int tile, int cell) const { return distance_[tile * cells_ + cell]; }

  // Whether the goal can be reached with at most `detours` moves that take a tile away from its place.
  bool descend(int blank, int previous, int estimate, int detours) {
    if (estimate == 0) return true;
    for (const int next : neighbours_[blank]) {
      if (next == previous) continue;
      const int tile = tiles_[next];
      const int change = distance(tile, blank) - distance(tile, next);
      const int left = change > 0 ? detours - 1 : detours;
      if (left < 0) continue;
      tiles_[blank] = tile;
      if (descend(next, blank, estimate + change, left)) return true;
      tiles_[next] = tile;
    }
    return false;
  }

  int cells_;
  int blank_;
  std::vector<int> tiles_;  // the blank's cell is left stale
  std::vector<int> distance_;
  std::vector<std::vector<int>> neighbours_;
};

}  // namespace

std::optional<int> shortest_length(const Board& start, const Board& goal) {
  if (!start.can_reach(goal)) return std::nullopt;
  return Search(start, goal).length();
}

}  // namespace oracles::tiles
