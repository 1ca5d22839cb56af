#include <set>
#include <vector>

#include "oracles/protocol.hpp"
#include "oracles/tiles/checks.hpp"
#include "oracles/tiles/student_board.hpp"

namespace oracles::tiles {
namespace {

// The view that shows a known board correctly. Random boards are read through it, because a state_tuple()
// that lists the tiles in another order would make solvable boards look unsolvable.
View trusted_view(DriverSession& session, int side) {
  const auto made = try_either_parity(session, "a", probe_board(side));
  View view = made ? *made->view : View{View::Kind::grid};
  // A random board must have None for its blank.
  if (view.kind == View::Kind::attribute_numbered) view.kind = View::Kind::attribute;
  return view;
}

Board draw_one(DriverSession& session, const std::string& call, int side, const View& trusted) {
  session.ask_or_fail("a = " + call, call);
  const View state{View::Kind::state_tuple};
  const View grid{View::Kind::grid};
  for (const View& view : {trusted, grid, state}) {
    const std::optional<Board>& seen = read_tiles(session, "a", side, view).board;
    if (seen && seen->side() == side) return *seen;
  }
  const std::string by_state = outcome(read_tiles(session, "a", side, state));
  const std::string by_grid = describe_tiles(read_tiles(session, "a", side, grid), grid);
  fail("not_a_permutation", cat(call, " must hold each of 1 to ", side * side - 1,
                                " once, and None. Its state_tuple() ", by_state, ", and ", by_grid, '.'));
}

std::string with_counts(const Board& board) {
  return cat(python_tuple(board), ", with an inversion count of ", board.inversions(),
             " and the blank in row ", board.blank_row() + 1, " from the top");
}

void check_solvable(const std::string& call, const Board& board, const Board& first) {
  if (board.side() % 2 == 1 && board.parity() != 0) {
    fail(
        "unsolvable_board",
        cat(call, " gave ", with_counts(board), ". That cannot be solved: on an odd side the count must be ",
            "even, whatever the row. An inversion is a pair of tiles, None left out, with the larger first."),
        draw("yours", board, "goal", Board::usual_goal(board.side())));
  }
  if (!board.can_reach(first)) {
    fail("unsolvable_board",
         cat(call, " gave ", with_counts(first), "; later it gave ", with_counts(board),
             ". No goal can be reached from both: on an even side, inversions plus the blank's row must be ",
             "even in every draw, or odd in every draw."),
         draw("first draw", first, "later draw", board));
  }
}

}  // namespace

void check_random(DriverSession& session, int side, int draws) {
  const View view = trusted_view(session, side);
  const std::string call = cat("TileBoard(", side * side - 1, ')');
  const Board first = draw_one(session, call, side, view);
  check_solvable(call, first, first);
  std::set<std::vector<int>> distinct{first.tiles()};
  for (int count = 1; count < draws; ++count) {
    const Board board = draw_one(session, call, side, view);
    check_solvable(call, board, first);
    distinct.insert(board.tiles());
  }
  if (distinct.size() < fewest_distinct_draws) {
    fail("not_random", cat(call, " was called ", draws, " times and gave ",
                           distinct.size() == 1 ? "the same board every time, " + python_tuple(first)
                                                : cat("only ", distinct.size(), " different boards"),
                           "; expected at least ", fewest_distinct_draws,
                           " different ones. Shuffle the tiles, and do not call random.seed each time."));
  }
  session.findings.drawn_parity = first.parity();
}

void check_own_goal(DriverSession& session, int side) {
  if (!session.findings.drawn_parity) return;
  std::optional<Board> unreachable;
  for (int blank = side * side - 1; blank >= 0; --blank) {
    const Board goal = Board::ordered(side, blank);
    if (!try_to_force(session, "a", goal) || !session.ask_with_timeout("solved", "a.solved()").truth)
      continue;
    if (goal.parity() == session.findings.drawn_parity) return;
    if (!unreachable) unreachable = goal;
  }
  if (!unreachable) return;
  session.findings.notes.push_back({"unreachable_goal", cat("solved() takes ", python_tuple(*unreachable),
                                                            " for the goal, which no board from ",
                                                            "TileBoard(", side * side - 1, ") can reach.")});
}

}  // namespace oracles::tiles
