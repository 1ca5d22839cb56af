// Makes and reads the student's boards so that one fault does not hide what else works.
#pragma once

#include <optional>
#include <string>

#include "oracles/tiles/board.hpp"
#include "oracles/tiles/driver_session.hpp"

namespace oracles::tiles {

// The two ways to see a board's tiles.
enum class View { state_tuple, grid };

// How the constructor is given its tiles. The test of force_state passes them by keyword; other checks pass
// them in whichever way works.
enum class Passing { keyword, any };

// One of the student's boards, in a variable of the driver's.
struct StudentBoard {
  std::string variable;
  std::string call;          // the Python that made it, for messages
  Board board;               // what it should hold
  std::optional<View> view;  // the first view that shows `board`; none if neither does
};

// Imports boardtypes.py. Fails the check unless that defines TileBoard.
void load_class(DriverSession& session);

const Answer& read_tiles(DriverSession& session, const std::string& variable, int side, View view);

// A TileBoard forced to exactly these tiles, if the class will hold them. Never fails the check.
std::optional<StudentBoard> try_to_force(DriverSession& session, const std::string& variable,
                                         const Board& board, Passing passing = Passing::any);

// As try_to_force, but on an even side it falls back on the board with two tiles swapped. There the student's
// goal decides which of the two is solvable, and a class may refuse the other. Fails the check if the
// constructor raises.
StudentBoard force(DriverSession& session, const std::string& variable, const Board& board,
                   Passing passing = Passing::any);

// The question that leaves the result of `from.move(offset)` in `variable`, and what that should be. The
// offset is a tuple if the class's own actions are, since move() may look it up among them.
struct Step {
  std::string question;
  StudentBoard result;
};
Step plan_move(DriverSession& session, const StudentBoard& from, const Move& move,
               const std::string& variable);

// Whether the student's board, read through its view, has the tiles that it should.
bool holds(DriverSession& session, const StudentBoard& made);

}  // namespace oracles::tiles
