// The first rule that a crossing breaks, in words and as a picture.
#pragma once

#include <optional>
#include <string>

#include "oracles/river/puzzle.hpp"

namespace oracles::river {

struct Fault {
  std::string reason;
  std::size_t step = 0;  // the number of trips before the state at fault
  std::string explanation;
};

// None if the crossing is a solution.
std::optional<Fault> first_fault(const Puzzle& puzzle, const Crossing& crossing);

// Both banks at `step` and at the few steps before it, with who gets eaten.
std::string draw_banks(const Puzzle& puzzle, const Crossing& crossing, std::size_t step);

}  // namespace oracles::river
