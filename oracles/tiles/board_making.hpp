// Makes the boards on which the student's methods are judged, so that a fault of the constructor's costs
// those methods nothing.
//
// Where the constructor fails or does not hold the list, the driver draws boards of that size from the class
// and places the tiles on one. Where that cannot be done, a drawn board is judged as it is. A size that
// cannot be made in any way is left out, as long as another of the test's sizes can.
#pragma once

#include <optional>
#include <string>

#include "oracles/tiles/student_board.hpp"

namespace oracles::tiles {

// A board for judging a method, or none if its size is left out. It may hold other tiles than those asked
// for; StudentBoard::board says which. Fails the check if the constructor raises for every size.
std::optional<StudentBoard> make_board(DriverSession& session, const std::string& variable,
                                       const Board& board);

// The same, but only a board that can be read. Never fails the check.
std::optional<StudentBoard> try_to_make(DriverSession& session, const std::string& variable,
                                        const Board& board);

// The way of making boards with which to run the whole test again, if the present way may have caused this
// failure. A test must pass in one way throughout, or a wrong method could be right by turns.
std::optional<Making> making_after(const Findings& findings, const Failed& failure);

// A sentence, with a space before it, for a failure on boards that the constructor did not fill. Else empty.
std::string remark_on_making(const Findings& findings);

}  // namespace oracles::tiles
