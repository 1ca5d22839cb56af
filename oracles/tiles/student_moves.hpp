// The blank's moves as the student's class lists and takes them.
#pragma once

#include <string>
#include <vector>

#include "oracles/tiles/student_board.hpp"

namespace oracles::tiles {

std::vector<Move> legal_moves(const Board& board);

// The move as Answer::shape has it: "[-1,0]".
std::string offset_shape(const Move& move);

// Whether the answer is exactly these moves, in any order.
bool lists_moves(const Answer& answer, const std::vector<Move>& expected);

// What is wrong with this answer of get_actions(), for the student.
std::string actions_complaint(const StudentBoard& made, const Answer& answer);

// The question that leaves the result of `from.move(offset)` in `variable`, and what that should be. The
// offset is a tuple if the class's own actions are, since move() may look it up among them.
struct Step {
  std::string question;
  StudentBoard result;
};
Step plan_move(DriverSession& session, const StudentBoard& from, const Move& move,
               const std::string& variable);

}  // namespace oracles::tiles
