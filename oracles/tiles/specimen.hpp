// Makes and reads the student's boards so that one fault does not hide what else works.
#pragma once

#include <optional>
#include <string>

#include "oracles/tiles/board.hpp"
#include "oracles/tiles/interview.hpp"

namespace oracles::tiles {

// The two ways to see a board's tiles.
enum class View { state_tuple, grid };

// The call under test names its list; any other call passes it in whichever way works.
enum class Passing { keyword, any };

// One of the student's boards, in a variable of the driver's.
struct Specimen {
  std::string variable;
  std::string call;          // the Python that made it, for messages
  Board board;               // what it should hold
  std::optional<View> view;  // the first that shows just that; none if neither does
};

// Imports boardtypes.py. Fails the check unless that defines TileBoard.
void load_class(Interview& interview);

const Answer& look(Interview& interview, const std::string& variable, int side, View view);

// A TileBoard forced to exactly these tiles, if the class will hold them. Never fails the check.
std::optional<Specimen> try_to_force(Interview& interview, const std::string& variable, const Board& board,
                                     Passing passing = Passing::any);

// The same, or else its twin on an even side: there the student's goal decides which of the two is solvable,
// and a class may refuse the other. Fails the check if the constructor raises.
Specimen force(Interview& interview, const std::string& variable, const Board& board,
               Passing passing = Passing::any);

// The question that leaves the result of `from.move(offset)` in `variable`, and what that should be. The
// offset is a tuple if the class's own actions are, since move() may look it up among them.
struct Step {
  std::string question;
  Specimen result;
};
Step plan_move(Interview& interview, const Specimen& from, const Move& move, const std::string& variable);

// Whether the specimen's view shows what it should hold.
bool holds(Interview& interview, const Specimen& specimen);

}  // namespace oracles::tiles
