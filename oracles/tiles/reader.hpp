// Reads a test's input word by word. Line breaks mean nothing, and '#' starts a comment.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "oracles/tiles/board.hpp"

namespace oracles::tiles {

// Nothing unless the whole word is a decimal integer.
std::optional<int> to_integer(std::string_view word);

// Every failure is an InputError with the line. `what` names the thing expected: "the side of board 2".
class Reader {
 public:
  explicit Reader(std::string_view input) : unread_(input) {}

  bool at_end();
  bool skip(std::string_view keyword);  // whether it came next
  std::string_view word(std::string_view what);
  int number(std::string_view what, int least, int most);
  Board board(std::string_view what, int side);

  [[noreturn]] void fail(const std::string& message) const;

 private:
  std::string_view unread_;  // the lines after this one
  std::string_view rest_;    // of this line
  int line_ = 0;
};

}  // namespace oracles::tiles
