// Random boards that are solvable, or not, by construction. A seed gives the same ones on every platform.
#pragma once

#include <cstdint>
#include <random>
#include <string>

#include "oracles/tiles/board.hpp"

namespace oracles::tiles {

class BoardGenerator {
 public:
  explicit BoardGenerator(std::uint64_t seed) : bits_(seed) {}

  // From 0 to bound - 1. It uses the engine directly, because the standard's distributions differ between
  // libraries, and its engines do not.
  int below(int bound) { return static_cast<int>(bits_() % static_cast<std::uint64_t>(bound)); }

  // Any of the boards that can reach `goal`, all equally likely. Its with_tiles_swapped() is likewise any of
  // those that cannot.
  Board solvable(const Board& goal);

  // Legal moves from `board`, none undoing the one before. Needs a side of 2 or more.
  std::string walk(Board board, int length);

  // A board within `length` moves of `goal`.
  Board near(Board goal, int length);

 private:
  std::mt19937_64 bits_;
};

}  // namespace oracles::tiles
