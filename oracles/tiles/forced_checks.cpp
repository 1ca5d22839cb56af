#include <algorithm>
#include <vector>

#include "oracles/protocol.hpp"
#include "oracles/tiles/checks.hpp"
#include "oracles/tiles/student_board.hpp"

namespace oracles::tiles {
namespace {

std::string_view python_bool(bool truth) { return truth ? "True" : "False"; }

std::string contrast(const Answer& seen, const Board& expected) {
  return seen.board ? draw("yours", *seen.board, "expected", expected) : "";
}

std::string_view doubt_about(const StudentBoard& made) {
  return made.view ? "" : " The board does not seem to hold the list that it was given: mend that first.";
}

std::vector<Move> legal_moves(const Board& board) {
  std::vector<Move> legal;
  for (const Move& move : moves) {
    if (board.allows(move)) legal.push_back(move);
  }
  return legal;
}

// Whether the answer is exactly these moves, in any order.
bool lists_moves(const Answer& answer, const std::vector<Move>& expected) {
  std::size_t length = 1;
  for (const Move& move : expected) {
    const std::string item = cat('[', move.rows, ',', move.cols, ']');
    if (answer.shape.find(item) == std::string::npos) return false;
    length += item.size() + 1;
  }
  return answer.shape.size() == length;
}

std::string actions_complaint(const StudentBoard& made, const Answer& answer) {
  std::vector<Move> legal = legal_moves(made.board);
  std::string expected;
  for (const Move& move : legal)
    expected += cat(expected.empty() ? "[" : ", [", move.rows, ", ", move.cols, ']');
  for (Move& move : legal) std::swap(move.rows, move.cols);
  return cat(
      made.call, ".get_actions() ", outcome(answer), "; expected [", expected,
      "] in any order, as the blank is in row ", made.board.blank_row(), ", column ",
      made.board.blank() % made.board.side(), ", counted from 0.",
      lists_moves(answer, legal) ? " Row and column are swapped: a move is [row_delta, col_delta]." : "");
}

// Words for a message: how the board's tiles were read, and what that gave.
std::string describe_tiles(const Answer& seen, View view) {
  return cat(view == View::grid ? "reading its cells with Board.get " : "its state_tuple() ", outcome(seen));
}

void check_one_move(DriverSession& session, const StudentBoard& from, const Step& step) {
  const StudentBoard& to = step.result;
  const Answer& moved = session.ask_or_fail(step.question, to.call);
  if (moved.shape == "None") {
    fail("wrong_move",
         to.call + " returned None; expected a new board that holds " + python_tuple(to.board) + ".");
  }
  if (session.ask(to.variable + " is " + from.variable).truth) {
    fail("changed_original", to.call +
                                 " returned the very board that it was called on; expected a new one, " +
                                 "with the old one as it was. Change a copy.deepcopy(self).");
  }
  const Answer& before = read_tiles(session, from.variable, from.board.side(), *from.view);
  if (before.board != from.board) {
    fail("changed_original",
         cat(to.call, " changed the old board: afterwards ", describe_tiles(before, *from.view),
             "; expected ", python_tuple(from.board), ". A shallow copy shares its rows: use copy.deepcopy."),
         contrast(before, from.board));
  }
  const Answer& after = read_tiles(session, to.variable, to.board.side(), *to.view);
  if (after.board != to.board) {
    fail("wrong_move",
         cat(to.call, " returned an object of class ", moved.type, ", and ", describe_tiles(after, *to.view),
             "; expected ", python_tuple(to.board), ". The offset is the blank's [row_delta, col_delta]."),
         contrast(after, to.board));
  }
}

// A method that is right on a new board and wrong on a moved one reads something that move() left stale.
void check_nothing_stale(DriverSession& session, const StudentBoard& moved) {
  if (!try_to_force(session, "fresh", moved.board)) return;
  constexpr std::string_view hint =
      " A new board with these tiles gets it right, so move() left something stale.";
  const std::vector<Move> legal = legal_moves(moved.board);
  if (lists_moves(session.ask_with_timeout("get_actions", "fresh.get_actions()"), legal)) {
    const Answer& actions = session.ask(moved.variable + ".get_actions()");
    if (!lists_moves(actions, legal)) fail("wrong_move", cat(actions_complaint(moved, actions), hint));
  }
  const bool at_goal = moved.board.side() % 2 == 1 && moved.board == Board::usual_goal(moved.board.side());
  if (at_goal && session.ask_with_timeout("solved", "fresh.solved()").truth) {
    const Answer& solved = session.ask(moved.variable + ".solved()");
    if (!solved.truth)
      fail("wrong_move", cat(moved.call, ".solved() ", outcome(solved), "; expected True.", hint));
  }
}

void compare(DriverSession& session, const StudentBoard& left, const StudentBoard& right) {
  const std::string call = left.call + " == " + right.call;
  const Answer& answer = session.ask_or_fail(left.variable + " == " + right.variable, call);
  const bool same = left.board == right.board;
  if (answer.truth == same) return;
  fail("wrong_equality",
       cat(call, ' ', outcome(answer), "; expected ", python_bool(same),
           ". Define __eq__ to compare all the tiles, and nothing else.", doubt_about(left)));
}

}  // namespace

void check_state(DriverSession& session, const Board& board) {
  const StudentBoard made = force(session, "a", board, Passing::keyword);
  const std::string call = made.call + ".state_tuple()";
  const Answer& state = session.ask_or_fail("a.state_tuple()", call);
  if (state.board != made.board || state.type != "tuple") {
    const bool only_type = state.board == made.board;
    fail("wrong_state",
         cat(call, ' ', outcome(state), "; expected ", python_tuple(made.board),
             only_type ? cat(": a tuple, not a ", state.type, '.') : ": one flat tuple, row by row."),
         only_type ? "" : contrast(state, made.board));
  }
  // The grid must be right if the class fills it, because the grid is what gets printed. A class may also
  // leave it empty and keep its tiles in its own way.
  const Answer& grid = read_tiles(session, "a", board.side(), View::grid);
  if (grid.board && grid.board != made.board) {
    fail("wrong_state",
         cat(made.call, " has the right state_tuple(), but ", describe_tiles(grid, View::grid), "; expected ",
             python_tuple(made.board), ". The order is place(row, col, item)."),
         contrast(grid, made.board));
  }
}

void check_equality(DriverSession& session, const Board& first, const Board& second) {
  const StudentBoard left = force(session, "a", first);
  const StudentBoard right = force(session, "b", second);
  compare(session, left, right);
  // A board made by move() must equal a new board with the same tiles. This is checked only if move() works.
  for (const Move& move : legal_moves(left.board)) {
    Board next = left.board;
    next.slide(move);
    if (next != right.board) continue;
    const Step step = plan_move(session, left, move, "c");
    if (session.ask_with_timeout("move", step.question).returned() && holds(session, step.result) &&
        holds(session, right) && session.ask("type(c) is type(b)").truth) {
      compare(session, step.result, right);
    }
  }
}

void check_actions(DriverSession& session, const Board& board) {
  const StudentBoard made = force(session, "a", board);
  const Answer& answer = session.ask_or_fail("a.get_actions()", made.call + ".get_actions()");
  if (lists_moves(answer, legal_moves(made.board))) return;
  fail("wrong_actions", cat(actions_complaint(made, answer), doubt_about(made)));
}

void check_moves(DriverSession& session, const Board& board, std::string_view legal_letters) {
  StudentBoard current = force(session, "a", board);
  if (!current.view) {
    fail("wrong_state",
         cat("move() cannot be checked, since ", current.call, " does not show that list: ",
             describe_tiles(read_tiles(session, "a", board.side(), View::state_tuple), View::state_tuple),
             ", and ", describe_tiles(read_tiles(session, "a", board.side(), View::grid), View::grid), '.'));
  }
  for (const char letter : legal_letters) {
    const Step step = plan_move(session, current, *find_move(letter), current.variable == "a" ? "b" : "a");
    check_one_move(session, current, step);
    current = step.result;
  }
  check_nothing_stale(session, current);
}

void check_solved(DriverSession& session, const Board& board) {
  const StudentBoard made = force(session, "a", board);
  const Board goal = Board::usual_goal(board.side());
  const Answer& answer = session.ask_or_fail("a.solved()", made.call + ".solved()");
  if (answer.truth == (board == goal)) return;
  fail("wrong_solved",
       cat(made.call, ".solved() ", outcome(answer), "; expected ", python_bool(board == goal),
           ". The only goal is ", python_tuple(goal), ", with the blank in the centre.", doubt_about(made)));
}

}  // namespace oracles::tiles
