// move() is judged on the statement's offsets. If it fails there and get_actions() is wrong too, the two may
// share one slip, such as swapped axes, which the group `actions` charges. So move() is then judged on the
// moves that the class itself lists.
#include <algorithm>
#include <map>

#include "oracles/protocol.hpp"
#include "oracles/tiles/board_making.hpp"
#include "oracles/tiles/checks.hpp"
#include "oracles/tiles/reader.hpp"
#include "oracles/tiles/student_moves.hpp"

namespace oracles::tiles {
namespace {

constexpr int most_listed_moves = 8;

void require_old_board_kept(DriverSession& session, const StudentBoard& from, const StudentBoard& to) {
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
}

void check_one_move(DriverSession& session, const StudentBoard& from, const Step& step) {
  const StudentBoard& to = step.result;
  const Answer& moved = session.ask_or_fail(step.question, to.call);
  if (moved.shape == "None") {
    fail("wrong_move",
         to.call + " returned None; expected a new board that holds " + python_tuple(to.board) + ".");
  }
  require_old_board_kept(session, from, to);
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
  const auto fresh = try_to_make(session, "fresh", moved.board);
  if (!fresh || fresh->board != moved.board) return;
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

// A drawn board may have its blank elsewhere than the test's, so a letter may be illegal. Then the first
// legal move takes its place.
void walk_by_offsets(DriverSession& session, StudentBoard current, std::string_view letters) {
  for (const char letter : letters) {
    const Move& wanted = *find_move(letter);
    const Move move = current.board.allows(wanted) ? wanted : legal_moves(current.board).front();
    const Step step = plan_move(session, current, move, current.variable == "a" ? "b" : "a");
    check_one_move(session, current, step);
    current = step.result;
  }
  check_nothing_stale(session, current);
}

// Whether get_actions() returns a wrong list on some new board of this size.
bool lists_wrong_moves(DriverSession& session, int side) {
  if (session.findings.wrong_actions.contains(side)) return true;
  for (int blank = 0; blank < side * side; ++blank) {
    const auto fresh = try_to_make(session, "fresh", Board::ordered(side, blank));
    if (!fresh) continue;
    const Answer& actions = session.ask_with_timeout("get_actions", "fresh.get_actions()");
    if (!actions.returned() || lists_moves(actions, legal_moves(fresh->board))) continue;
    session.findings.wrong_actions.insert(side);
    return true;
  }
  return false;
}

// One of the moves that the class lists, tried.
struct ListedMove {
  const Move* stated = nullptr;  // what it means by the statement, if anything
  const Move* made = nullptr;    // what the blank did, if the result is one legal move away
  StudentBoard result;
  std::string account;  // of the result, for a message
};

ListedMove try_listed_move(DriverSession& session, const StudentBoard& from, int index,
                           const std::string& variable) {
  const Answer& offset = session.ask(cat("listed[", index, ']'));
  ListedMove tried{.result = {variable, cat(from.call, ".move(", offset.text, ')'), from.board, from.view}};
  for (const Move& move : moves) {
    if (offset.shape == offset_shape(move)) tried.stated = &move;
  }
  const Answer& moved = session.ask(cat(variable, " = ", from.variable, ".move(listed[", index, "])"));
  tried.account = outcome(moved);
  if (!moved.returned() || moved.shape == "None") return tried;
  const Answer& after = read_tiles(session, variable, from.board.side(), *from.view);
  if (after.board != from.board || !session.ask(variable + " is " + from.variable).truth)
    require_old_board_kept(session, from, tried.result);
  tried.account =
      cat("returned an object of class ", moved.type, ", and ", describe_tiles(after, *from.view));
  for (const Move& move : moves) {
    Board next = from.board;
    if (next.play({&move.letter, 1}) == 0 || after.board != next) continue;
    tried.made = &move;
    tried.result.board = next;
  }
  return tried;
}

// The results of the listed moves, by what the blank did. Each must be a legal move of its own. A listed move
// that leaves the frame is the fault of get_actions(), and is passed over.
std::map<char, StudentBoard> check_listed_moves(DriverSession& session, const StudentBoard& from, int count,
                                                int step) {
  std::vector<ListedMove> all;
  all.reserve(count);
  for (int i = 0; i < count; ++i) all.push_back(try_listed_move(session, from, i, cat('m', step, '_', i)));
  std::map<char, StudentBoard> results;
  for (const ListedMove& tried : all) {
    if (tried.made == nullptr) continue;
    if (results.emplace(tried.made->letter, tried.result).first->second.call == tried.result.call) continue;
    fail("wrong_move", tried.result.call + " gave the same board as another of the moves in get_actions().");
  }
  const bool as_stated = std::ranges::all_of(
      all, [](const ListedMove& tried) { return tried.made == nullptr || tried.made == tried.stated; });
  const bool complete = results.size() == legal_moves(from.board).size();
  for (const ListedMove& tried : all) {
    if (tried.made != nullptr || complete) continue;
    if (as_stated && tried.stated != nullptr && !from.board.allows(*tried.stated)) continue;
    fail("wrong_move",
         cat(tried.result.call, ' ', tried.account, "; expected a new board on which the blank ",
             "has moved by one cell, since get_actions() lists that move."));
  }
  return results;
}

// False if the class lists no moves to judge it on.
bool walk_by_listed_moves(DriverSession& session, StudentBoard current, std::string_view letters) {
  int step = 0;
  for (const char letter : letters) {
    const std::string question = cat("listed = list(", current.variable, ".get_actions())");
    if (!session.ask_with_timeout("get_actions", question).returned()) return false;
    const int count = to_integer(session.ask("len(listed)").text).value_or(0);
    if (count == 0 || count > most_listed_moves) return false;
    const std::map<char, StudentBoard> results = check_listed_moves(session, current, count, ++step);
    if (results.empty()) break;
    const auto wanted = results.find(find_move(letter)->letter);
    current = (wanted != results.end() ? wanted : results.begin())->second;
  }
  return true;
}

}  // namespace

void check_moves(DriverSession& session, const Board& board, std::string_view legal_letters) {
  const auto start = make_board(session, "a", board);
  if (!start) return;
  if (!start->view) {
    const View state{View::Kind::state_tuple};
    const View grid{View::Kind::grid};
    const std::string by_state = describe_tiles(read_tiles(session, "a", board.side(), state), state);
    const std::string by_grid = describe_tiles(read_tiles(session, "a", board.side(), grid), grid);
    fail("wrong_state", cat("move() cannot be checked, since ", start->call,
                            " does not show that list: ", by_state, ", and ", by_grid, '.'));
  }
  try {
    walk_by_offsets(session, *start, legal_letters);
  } catch (const Failed&) {
    if (!lists_wrong_moves(session, board.side())) throw;
    const auto again = make_board(session, "a", board);
    if (!again || !again->view || !walk_by_listed_moves(session, *again, legal_letters)) throw;
  }
}

}  // namespace oracles::tiles
