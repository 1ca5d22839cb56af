// The dialogue with the `tileboard` driver, as calls that return.
//
// The oracle says one Python expression a line, or `NAME = EXPRESSION`. With `try` in front, the driver gives
// the call up after a second of CPU time. The driver answers with one of
//
//     returned TYPE TRUTH SHAPE REPR      TRUTH is True or False; SHAPE is the value as nested [a,b] lists of
//                                         integers and None, with ? for anything else
//     raised TEXT                         an exception, with its place
//     stuck                               a `try` was given up
//     reads TEXT                          a program under play() wants input, having printed TEXT since the
//                                         last answer; the oracle's next line is that input
//
// A check must be a pure function of the answers so far. It is run again from its start after each answer,
// and its first unanswered question throws Unanswered. This lets a check read as straight code, although an
// oracle cannot block.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/oracle.hpp"
#include "oracles/tiles/board.hpp"

namespace oracles::tiles {

struct Answer {
  enum class Kind { returned, raised, stuck, reads };
  Kind kind = Kind::stuck;
  std::string type;
  bool truth = false;
  std::string shape;
  std::string text;            // the value's repr, the exception, or what was printed
  std::optional<Board> board;  // if the shape is a flat permutation of 1..n and None

  bool returned() const { return kind == Kind::returned; }
};

// Nothing if the line is none of the driver's answers above.
std::optional<Answer> parse_answer(std::string_view line);

// The answer in words, to follow the call in a message: "returned [1, 2]", "raised KeyError: 3".
std::string outcome(const Answer& answer);

// "[1, 2, 3, None]" and "(1, 2, 3, None)".
std::string python_list(const Board& board);
std::string python_tuple(const Board& board);

// How far the judge goes to get a board with given tiles. board_making.hpp has the rules.
enum class Making { constructing, placing, drawing };

// What one check learns for the checks after it.
struct Findings {
  std::set<std::string, std::less<>> stuck;  // methods that timed out, and are not tried again
  std::optional<int> drawn_parity;           // of the random boards
  std::set<int> wrong_actions;               // sides on which get_actions() was seen to be wrong
  std::vector<Note> notes;

  Making making = Making::constructing;
  bool doubted = false;      // a board was used that may not hold its tiles where the methods look
  std::set<int> sides;       // of the boards on which this test judges methods
  std::set<int> stocked;     // sides of which the driver has drawn boards
  std::set<int> from_stock;  // sides of which it has handed one out
  std::set<int> left_out;
};

// The two exceptions that end a run of a check early.
struct Unanswered {
  std::string question;
};
struct Failed {
  Ruling ruling;
  std::string drawing;
};

// One run of one check.
class DriverSession {
 public:
  DriverSession(const std::vector<Answer>& answers, Findings before)
      : findings(std::move(before)), answers_(answers) {}

  const Answer& ask(const std::string& question);

  // Asks for a call that is under test. If the call raises, the check fails with a message that names it as
  // `call`.
  const Answer& ask_or_fail(const std::string& question, std::string_view call);

  // Asks for a call of `method` that is not under test. The call has a time limit, so that an endless loop in
  // it does not fail this group.
  const Answer& ask_with_timeout(std::string_view method, const std::string& question);

  Findings findings;

 private:
  const std::vector<Answer>& answers_;
  std::size_t used_ = 0;
  Answer given_up_;
};

[[noreturn]] void fail(std::string reason, std::string message, std::string drawing = {});
[[noreturn]] void fail_by_exception(std::string_view call, const Answer& answer);

}  // namespace oracles::tiles
