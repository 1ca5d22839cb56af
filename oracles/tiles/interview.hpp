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
// An oracle cannot block, yet checks read best as straight code. So a check is a pure function of the answers
// so far: it is run again from its start after each answer, and its first unanswered question unwinds it.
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

// Nothing if the line is not of the driver's making.
std::optional<Answer> parse_answer(std::string_view line);

// To follow a call in a sentence: "returned [1, 2]", "raised KeyError: 3".
std::string outcome(const Answer& answer);

// "[1, 2, 3, None]" and "(1, 2, 3, None)".
std::string python_list(const Board& board);
std::string python_tuple(const Board& board);

// What one check learns for the checks after it.
struct Findings {
  std::set<std::string, std::less<>> stuck;  // methods that are not worth another try
  std::optional<int> drawn_parity;           // of the random boards
  std::vector<Note> notes;
};

// The two ways in which a check is unwound.
struct Unanswered {
  std::string question;
};
struct Failed {
  Ruling ruling;
  std::string drawing;
};

// One run of one check.
class Interview {
 public:
  Interview(const std::vector<Answer>& answers, Findings before)
      : findings(std::move(before)), answers_(answers) {}

  const Answer& ask(const std::string& question);

  // For a call that is under test: if it raises, the check fails, naming it as `call`.
  const Answer& demand(const std::string& question, std::string_view call);

  // For a call of `method` that is not under test, whose endless loop must not cost this group.
  const Answer& attempt(std::string_view method, const std::string& question);

  Findings findings;

 private:
  const std::vector<Answer>& answers_;
  std::size_t used_ = 0;
  Answer given_up_;
};

[[noreturn]] void fail(std::string reason, std::string message, std::string drawing = {});
[[noreturn]] void fail_by_exception(std::string_view call, const Answer& answer);

}  // namespace oracles::tiles
