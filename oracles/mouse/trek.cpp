#include "oracles/mouse/trek.hpp"

#include <algorithm>
#include <utility>

namespace oracles::mouse {

Trek::Trek(Maze maze)
    : maze_(std::move(maze)),
      reachable_(reachable_cells(maze_)),
      traces_(maze_.cells()),
      here_(maze_.start),
      unsniffed_(static_cast<int>(reachable_.size())) {
  traces_[here_].visited = true;
}

double Trek::marks() const {
  const auto excess = static_cast<double>(std::max<std::int64_t>(moves_ - full_marks_moves(), 0));
  return 1 - 0.5 * excess / static_cast<double>(budget() - full_marks_moves());
}

std::optional<int> Trek::nearest_cheese() const {
  const auto found = std::ranges::find_if(reachable_, [&](int cell) { return maze_.has_cheese(cell); });
  return found == reachable_.end() ? std::nullopt : std::optional(*found);
}

}  // namespace oracles::mouse
