#include "oracles/mouse/trek.hpp"

#include <algorithm>
#include <utility>

namespace oracles::mouse {

Budgets read_budgets(const Parameters& parameters) {
  allow_parameters(parameters, {"moves_per_cell", "spare_moves", "full_marks_moves_per_cell"});
  Budgets budgets;
  budgets.moves_per_cell = whole_parameter(parameters, "moves_per_cell", budgets.moves_per_cell, 1, 10'000);
  budgets.spare_moves = whole_parameter(parameters, "spare_moves", budgets.spare_moves, 0, 1'000'000);
  budgets.full_marks_moves_per_cell = whole_parameter(
      parameters, "full_marks_moves_per_cell",
      std::min(budgets.full_marks_moves_per_cell, budgets.moves_per_cell), 1, budgets.moves_per_cell);
  return budgets;
}

Trek::Trek(Maze maze, Budgets budgets)
    : maze_(std::move(maze)),
      budgets_(budgets),
      reachable_(reachable_cells(maze_)),
      traces_(maze_.cells()),
      here_(maze_.start),
      unsniffed_(static_cast<int>(reachable_.size())) {
  traces_[here_].visited = true;
}

double Trek::marks() const {
  if (moves_ <= full_marks_moves() || budget() == full_marks_moves()) return 1;
  const auto excess = static_cast<double>(moves_ - full_marks_moves());
  return 1 - 0.5 * excess / static_cast<double>(budget() - full_marks_moves());
}

std::optional<int> Trek::nearest_cheese() const {
  const auto found = std::ranges::find_if(reachable_, [&](int cell) { return maze_.has_cheese(cell); });
  return found == reachable_.end() ? std::nullopt : std::optional(*found);
}

}  // namespace oracles::mouse
