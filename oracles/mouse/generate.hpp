// Seeded mazes. A recipe gives the same maze on every machine, in time linear in its size.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "oracles/mouse/maze.hpp"

namespace oracles::mouse {

enum class Kind {
  tree,      // one way between any two cells
  loops,     // a tree with some walls taken out
  islands,   // nested open rings, so that the inner walls do not touch the outer ones
  hall,      // no inner walls
  comb,      // long, narrow dead ends off one passage
  corridor,  // one winding passage through every cell, with the start at an end
};
inline constexpr std::array<std::string_view, 6> kind_names{"tree", "loops", "islands",
                                                            "hall", "comb",  "corridor"};

enum class Cheese {
  far,  // as far from the start as can be; among islands, in the centre
  adaptive,
  start,
  none,
  walled_off,  // needs two cells or more
};
inline constexpr std::array<std::string_view, 5> cheese_names{"far", "adaptive", "start", "none",
                                                              "walled-off"};

struct Recipe {
  Kind kind = Kind::tree;
  Size size;
  Cheese cheese = Cheese::far;
  Size bounds;  // where a side is below the maze's, the maze's is used
};

Maze generate_maze(const Recipe& recipe, std::uint64_t seed);

// The tests of the `mouse` pack, by path below data/. The bundled pack has those of seed 1.
std::map<std::string, std::string> generate_tests(std::uint64_t seed);

}  // namespace oracles::mouse
