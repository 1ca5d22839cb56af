#include "oracles/tiles/specimen.hpp"

#include "oracles/protocol.hpp"

namespace oracles::tiles {
namespace {

std::string constructor_call(const Board& board, bool by_keyword) {
  return cat("TileBoard(", board.tiles().size() - 1, by_keyword ? ", force_state=" : ", ", python_list(board),
             ')');
}

}  // namespace

void load_class(Interview& interview) {
  const Answer& imported = interview.ask("load('boardtypes.py')");
  const Answer& found = interview.ask("TileBoard = loaded.TileBoard");
  if (!found.returned()) {
    if (!imported.returned()) fail_by_exception("Importing boardtypes.py", imported);
    fail("missing_class", "boardtypes.py defines no class named TileBoard. Capital letters count.");
  }
  if (!imported.returned()) {
    interview.findings.notes.push_back(
        {"import_failed", cat("Importing boardtypes.py ", outcome(imported),
                              ". TileBoard was defined by then, and was graded.")});
  }
}

const Answer& look(Interview& interview, const std::string& variable, int side, View view) {
  if (view == View::grid) return interview.ask(cat("cells(", variable, ", ", side, ')'));
  return interview.attempt("state_tuple", variable + ".state_tuple()");
}

std::optional<Specimen> try_to_force(Interview& interview, const std::string& variable, const Board& board,
                                     Passing passing) {
  for (const bool by_keyword : {false, true}) {
    if (!by_keyword && passing == Passing::keyword) continue;
    const std::string call = constructor_call(board, by_keyword);
    const char* method = by_keyword ? "force_state by keyword" : "force_state by position";
    if (!interview.attempt(method, variable + " = " + call).returned()) continue;
    for (const View view : {View::state_tuple, View::grid}) {
      if (look(interview, variable, board.side(), view).board == board) {
        return Specimen{variable, call, board, view};
      }
    }
  }
  return std::nullopt;
}

Specimen force(Interview& interview, const std::string& variable, const Board& board, Passing passing) {
  auto made = try_to_force(interview, variable, board, passing);
  if (!made && board.side() % 2 == 0) made = try_to_force(interview, variable, board.twin(), passing);
  if (made) return *made;
  // It may still behave well although it cannot be read.
  const std::string call = constructor_call(board, passing == Passing::keyword);
  const Answer& answer = interview.ask(variable + " = " + call);
  if (answer.returned()) return {variable, call, board, std::nullopt};
  const std::string named = constructor_call(board, true);
  if (passing == Passing::keyword || !interview.ask(variable + " = " + named).returned()) {
    fail_by_exception(call, answer);
  }
  return {variable, named, board, std::nullopt};
}

Step plan_move(Interview& interview, const Specimen& from, const Move& move, const std::string& variable) {
  const Answer& tuples = interview.attempt(
      "get_actions", cat("any(isinstance(x, tuple) for x in ", from.variable, ".get_actions())"));
  const std::string call =
      cat(".move(", tuples.truth ? '(' : '[', move.rows, ", ", move.cols, tuples.truth ? ')' : ']', ')');
  Step step{variable + " = " + from.variable + call, {variable, from.call + call, from.board, from.view}};
  step.result.board.slide(move);
  return step;
}

bool holds(Interview& interview, const Specimen& specimen) {
  return specimen.view &&
         look(interview, specimen.variable, specimen.board.side(), *specimen.view).board == specimen.board;
}

}  // namespace oracles::tiles
