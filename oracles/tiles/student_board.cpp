#include "oracles/tiles/student_board.hpp"

#include "oracles/protocol.hpp"

namespace oracles::tiles {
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

std::string constructor_call(const Board& board, bool by_keyword) {
  return cat("TileBoard(", board.tiles().size() - 1, by_keyword ? ", force_state=" : ", ", python_list(board),
             ')');
}

std::string constructor_method(int side, bool by_keyword) {
  return cat("force_state on side ", side, by_keyword ? " by keyword" : " by position");
}

const Answer& read_tiles(DriverSession& session, const std::string& variable, int side, const View& view) {
  if (view.kind == View::Kind::state_tuple)
    return session.ask_with_timeout("state_tuple", variable + ".state_tuple()");
  if (view.kind == View::Kind::grid) return session.ask(cat("cells(", variable, ", ", side, ')'));
  return session.ask(cat(view.kind == View::Kind::attribute ? "flat" : "numbered", "(getattr(", variable,
                         ", ", view.attribute, "))"));
}

std::string describe_tiles(const Answer& seen, const View& view) {
  if (view.kind == View::Kind::state_tuple) return "its state_tuple() " + outcome(seen);
  if (view.kind == View::Kind::grid) return "reading its cells with Board.get " + outcome(seen);
  return cat("reading its attribute ", view.attribute, ' ', outcome(seen));
}

std::string contrast(const Answer& seen, const Board& expected) {
  return seen.board ? draw("yours", *seen.board, "expected", expected) : "";
}

std::optional<View> view_showing(DriverSession& session, const std::string& variable, const Board& board) {
  bool shows_another = false;
  for (const View& view : {View{View::Kind::state_tuple}, View{View::Kind::grid}}) {
    const std::optional<Board>& seen = read_tiles(session, variable, board.side(), view).board;
    if (seen == board) return view;
    shows_another = shows_another || seen;
  }
  if (shows_another) return std::nullopt;
  const Answer& name = session.ask(cat("holder(", variable, ", ", python_list(board), ')'));
  if (!name.truth) return std::nullopt;
  return View{View::Kind::attribute_numbered, name.text};
}

std::optional<StudentBoard> try_to_force(DriverSession& session, const std::string& variable,
                                         const Board& board, Passing passing) {
  for (const bool by_keyword : {false, true}) {
    if (!by_keyword && passing == Passing::keyword) continue;
    const std::string call = constructor_call(board, by_keyword);
    const std::string method = constructor_method(board.side(), by_keyword);
    if (!session.ask_with_timeout(method, variable + " = " + call).returned()) continue;
    if (const auto view = view_showing(session, variable, board))
      return StudentBoard{variable, call, board, view};
  }
  return std::nullopt;
}

std::optional<StudentBoard> try_either_parity(DriverSession& session, const std::string& variable,
                                              const Board& board, Passing passing) {
  auto made = try_to_force(session, variable, board, passing);
  if (made || board.side() % 2 == 1) return made;
  return try_to_force(session, variable, board.with_tiles_swapped(), passing);
}

StudentBoard force_unseen(DriverSession& session, const std::string& variable, const Board& board,
                          Passing passing) {
  const std::string call = constructor_call(board, passing == Passing::keyword);
  const Answer& answer = session.ask(variable + " = " + call);
  if (answer.returned()) return {variable, call, board, std::nullopt};
  const std::string named = constructor_call(board, true);
  if (passing == Passing::keyword || !session.ask(variable + " = " + named).returned()) {
    fail_by_exception(call, answer);
  }
  return {variable, named, board, std::nullopt};
}

Board probe_board(int side) {
  Board probe = Board::usual_goal(side);
  probe.play("UL");
  return probe;
}

bool holds(DriverSession& session, const StudentBoard& made) {
  return made.view && read_tiles(session, made.variable, made.board.side(), *made.view).board == made.board;
}

}  // namespace oracles::tiles
