// The parts of the Prolog assignment: what each asks, of which puzzle. docs/prolog.md lists the parameters.
#pragma once

#include <string>
#include <vector>

#include "oracles/parameters.hpp"
#include "oracles/river/puzzle.hpp"

namespace oracles::river {

struct AssignmentPart {
  std::string name;       // "part2", as a test's input names it
  std::string predicate;  // "solve/1"
  std::string query;      // "solve(P)"
  std::string request;    // what the driver is sent: the predicate if that says all, and otherwise the query
  std::size_t states =
      0;  // of an answer, if each has a variable of its own; 0 if one variable holds the list
  Puzzle puzzle;
  bool may_repeat = false;  // answers may repeat, and need not end
};

// The two usual parts, as the parameters change them, and then any that they add. Throws ParameterError.
std::vector<AssignmentPart> read_assignment(const Parameters& parameters);

// The solutions that the part's query must give. Throws InputError if there are too many to list.
std::vector<Crossing> solutions_of(const AssignmentPart& part);

}  // namespace oracles::river
