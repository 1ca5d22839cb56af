// One mouse's search of one maze: where it is, what it has seen, and what that cost. Moving and sniffing take
// constant time and allocate nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "oracles/mouse/maze.hpp"
#include "oracles/parameters.hpp"

namespace oracles::mouse {

// How many moves a mouse may make, by the number of cells that it can reach.
struct Budgets {
  std::int64_t moves_per_cell = 100;
  std::int64_t spare_moves = 100;
  std::int64_t full_marks_moves_per_cell = 8;
};

// Throws ParameterError.
Budgets read_budgets(const Parameters& parameters);

class Trek {
 public:
  explicit Trek(Maze maze, Budgets budgets = {});

  // Returns false if a wall is in the way. That still counts as a move.
  bool move(Direction way) {
    ++moves_;
    if (maze_.has_wall(here_, way)) {
      ++bumps_;
      return false;
    }
    traces_[here_].exits |= 1 << way;
    traces_[here_].last_exit = way;
    here_ = maze_.beyond(here_, way);
    traces_[here_].visited = true;
    return true;
  }

  bool sniff() {
    ++sniffs_;
    if (!traces_[here_].sniffed) {
      traces_[here_].sniffed = true;
      if (--unsniffed_ == 0 && maze_.adaptive) maze_.put_cheese(here_);
    }
    return maze_.has_cheese(here_);
  }

  struct Trace {
    bool visited = false;
    bool sniffed = false;
    std::uint8_t exits = 0;  // one bit for each way the mouse has left
    Direction last_exit = north;
  };

  const Maze& maze() const { return maze_; }  // with adaptive cheese in it once that is placed
  int here() const { return here_; }
  const Trace& trace(int cell) const { return traces_[cell]; }
  const std::vector<int>& reachable() const { return reachable_; }  // nearest first
  int unsniffed() const { return unsniffed_; }                      // of the reachable cells
  std::int64_t moves() const { return moves_; }
  std::int64_t bumps() const { return bumps_; }
  std::int64_t sniffs() const { return sniffs_; }

  // Of moves, and of sniffs.
  std::int64_t budget() const {
    return budgets_.moves_per_cell * std::ssize(reachable_) + budgets_.spare_moves;
  }
  std::int64_t full_marks_moves() const {
    return budgets_.full_marks_moves_per_cell * std::ssize(reachable_);
  }
  // 1 up to full_marks_moves(), then falling linearly to 0.5 at the budget.
  double marks() const;

  std::optional<int> nearest_cheese() const;  // of what can be reached
  bool may_say_found() const { return traces_[here_].sniffed && maze_.has_cheese(here_); }
  bool may_say_none() const { return unsniffed_ == 0 && !nearest_cheese(); }

 private:
  Maze maze_;
  Budgets budgets_;
  std::vector<int> reachable_;
  std::vector<Trace> traces_;
  int here_;
  int unsniffed_;
  std::int64_t moves_ = 0;
  std::int64_t bumps_ = 0;
  std::int64_t sniffs_ = 0;
};

}  // namespace oracles::mouse
