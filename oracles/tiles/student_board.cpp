#include "oracles/tiles/student_board.hpp"

#include "oracles/protocol.hpp"

namespace oracles::tiles {
namespace {

std::string constructor_call(const Board& board, bool by_keyword) {
  return cat("TileBoard(", board.tiles().size() - 1, by_keyword ? ", force_state=" : ", ", python_list(board),
             ')');
}

}  // namespace

void load_class(DriverSession& session) {
  const Answer& imported = session.ask("load('boardtypes.py')");
  const Answer& found = session.ask("TileBoard = loaded.TileBoard");
  if (!found.returned()) {
    if (!imported.returned()) fail_by_exception("Importing boardtypes.py", imported);
    fail("missing_class", "boardtypes.py defines no class named TileBoard. Capital letters count.");
  }
  if (!imported.returned()) {
    session.findings.notes.push_back(
        {"import_failed", cat("Importing boardtypes.py ", outcome(imported),
                              ". TileBoard was defined by then, and was graded.")});
  }
}

const Answer& read_tiles(DriverSession& session, const std::string& variable, int side, View view) {
  if (view == View::grid) return session.ask(cat("cells(", variable, ", ", side, ')'));
  return session.ask_with_timeout("state_tuple", variable + ".state_tuple()");
}

std::optional<StudentBoard> try_to_force(DriverSession& session, const std::string& variable,
                                         const Board& board, Passing passing) {
  for (const bool by_keyword : {false, true}) {
    if (!by_keyword && passing == Passing::keyword) continue;
    const std::string call = constructor_call(board, by_keyword);
    const char* method = by_keyword ? "force_state by keyword" : "force_state by position";
    if (!session.ask_with_timeout(method, variable + " = " + call).returned()) continue;
    for (const View view : {View::state_tuple, View::grid}) {
      if (read_tiles(session, variable, board.side(), view).board == board) {
        return StudentBoard{variable, call, board, view};
      }
    }
  }
  return std::nullopt;
}

StudentBoard force(DriverSession& session, const std::string& variable, const Board& board, Passing passing) {
  auto made = try_to_force(session, variable, board, passing);
  if (!made && board.side() % 2 == 0)
    made = try_to_force(session, variable, board.with_tiles_swapped(), passing);
  if (made) return *made;
  // A board whose tiles cannot be read is still used, because its other methods may be right.
  const std::string call = constructor_call(board, passing == Passing::keyword);
  const Answer& answer = session.ask(variable + " = " + call);
  if (answer.returned()) return {variable, call, board, std::nullopt};
  const std::string named = constructor_call(board, true);
  if (passing == Passing::keyword || !session.ask(variable + " = " + named).returned()) {
    fail_by_exception(call, answer);
  }
  return {variable, named, board, std::nullopt};
}

Step plan_move(DriverSession& session, const StudentBoard& from, const Move& move,
               const std::string& variable) {
  const Answer& tuples = session.ask_with_timeout(
      "get_actions", cat("any(isinstance(x, tuple) for x in ", from.variable, ".get_actions())"));
  const std::string call =
      cat(".move(", tuples.truth ? '(' : '[', move.rows, ", ", move.cols, tuples.truth ? ')' : ']', ')');
  Step step{variable + " = " + from.variable + call, {variable, from.call + call, from.board, from.view}};
  step.result.board.slide(move);
  return step;
}

bool holds(DriverSession& session, const StudentBoard& made) {
  return made.view && read_tiles(session, made.variable, made.board.side(), *made.view).board == made.board;
}

}  // namespace oracles::tiles
