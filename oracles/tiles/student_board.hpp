// Asks the student's constructor for boards, and reads them in whichever way works.
#pragma once

#include <optional>
#include <string>

#include "oracles/tiles/board.hpp"
#include "oracles/tiles/driver_session.hpp"

namespace oracles::tiles {

// A way to see a board's tiles.
struct View {
  enum class Kind {
    state_tuple,
    grid,
    attribute,          // a list in which the class keeps them
    attribute_numbered  // the same, with any mark taken for the blank
  };
  Kind kind = Kind::state_tuple;
  std::string attribute;  // its name, as a Python string
};

// How the constructor is given its tiles. The test of force_state passes them by keyword; other checks pass
// them in whichever way works.
enum class Passing { keyword, any };

// One of the student's boards, in a variable of the driver's.
struct StudentBoard {
  std::string variable;
  std::string call;          // the Python that made it, for messages
  Board board;               // what it should hold
  std::optional<View> view;  // the first view that shows `board`; none if none does
};

// Imports boardtypes.py. Fails the check unless that defines TileBoard.
void load_class(DriverSession& session);

// "TileBoard(3, [1, 2, 3, None])".
std::string constructor_call(const Board& board, bool by_keyword);

// The name under which Findings::stuck has that call. A constructor may loop for one size only.
std::string constructor_method(int side, bool by_keyword);

const Answer& read_tiles(DriverSession& session, const std::string& variable, int side, const View& view);

// Words for a message: how the board's tiles were read, and what that gave.
std::string describe_tiles(const Answer& seen, const View& view);

// The board that was seen beside the expected one, or nothing if no board was seen.
std::string contrast(const Answer& seen, const Board& expected);

// The first view that shows these tiles. An attribute counts only if no other view shows any board, because a
// class may store a list that it then ignores.
std::optional<View> view_showing(DriverSession& session, const std::string& variable, const Board& board);

// A TileBoard forced to exactly these tiles, if the class will hold them. Never fails the check.
std::optional<StudentBoard> try_to_force(DriverSession& session, const std::string& variable,
                                         const Board& board, Passing passing = Passing::any);

// As try_to_force, but on an even side it falls back on the board with two tiles swapped. There the student's
// goal decides which of the two is solvable, and a class may refuse the other.
std::optional<StudentBoard> try_either_parity(DriverSession& session, const std::string& variable,
                                              const Board& board, Passing passing = Passing::any);

// What the constructor makes of these tiles, with no view. Fails the check if the constructor raises.
StudentBoard force_unseen(DriverSession& session, const std::string& variable, const Board& board,
                          Passing passing);

// A board that is neither in order nor symmetric, to try a size or a view with.
Board probe_board(int side);

// Whether the student's board, read through its view, has the tiles that it should.
bool holds(DriverSession& session, const StudentBoard& made);

}  // namespace oracles::tiles
