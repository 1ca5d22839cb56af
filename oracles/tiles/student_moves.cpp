#include "oracles/tiles/student_moves.hpp"

#include <utility>

#include "oracles/protocol.hpp"

namespace oracles::tiles {

std::vector<Move> legal_moves(const Board& board) {
  std::vector<Move> legal;
  for (const Move& move : moves) {
    if (board.allows(move)) legal.push_back(move);
  }
  return legal;
}

std::string offset_shape(const Move& move) { return cat('[', move.rows, ',', move.cols, ']'); }

bool lists_moves(const Answer& answer, const std::vector<Move>& expected) {
  std::size_t length = 1;
  for (const Move& move : expected) {
    const std::string item = offset_shape(move);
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

}  // namespace oracles::tiles
