#include <algorithm>

#include "oracles/protocol.hpp"
#include "oracles/tiles/checks.hpp"

namespace oracles::tiles {
namespace {

bool shows_a_board(std::string_view printed) {
  return std::ranges::all_of(std::string_view("12345678"),
                             [&](char digit) { return printed.find(digit) != std::string_view::npos; });
}

std::string account_of(std::string_view printed) {
  return trim(printed).empty() ? "It printed nothing." : cat("It printed ", quote(trim(printed), 300), '.');
}

}  // namespace

void check_base_class(DriverSession& session) {
  // The base class is compared by name, so that a student's own copy of board.py, kept in another folder,
  // counts too.
  const Answer& bases = session.ask_or_fail(
      "[c.__module__.lower().split('.')[-1] + '.' + c.__name__ for c in TileBoard.__mro__[1:]]",
      "Listing the bases of TileBoard");
  if (bases.text.find("'board.Board'") != std::string::npos) return;
  fail("not_derived",
       cat("TileBoard derives from ", bases.text, "; expected the supplied Board. Write `from ",
           "basicsearch_lib.board import Board` and `class TileBoard(Board):`."));
}

void check_game(DriverSession& session) {
  if (!session.ask("find('driver.py') is not None").truth) {
    fail("missing_file", "There is no driver.py. Hand it in together with boardtypes.py.");
  }
  // The game gets several tries, because it may rightly end at once if its board happens to be drawn solved.
  // It must not do so every time.
  constexpr int games = 5;
  std::string printed;
  for (int game = 0; game < games; ++game) {
    const Answer* answer = &session.ask("play('driver.py')");
    printed.clear();
    for (bool told = false; answer->kind == Answer::Kind::reads; told = true) {
      printed += answer->text + ' ';
      if (shows_a_board(printed)) return;
      if (told) {
        fail("no_board_shown",
             "driver.py asked for input, was told 8, and asked again without having printed "
             "a board with the tiles 1 to 8. " +
                 account_of(printed));
      }
      answer = &session.ask("8");
    }
    if (!answer->returned()) fail_by_exception("Running driver.py", *answer);
    printed += session.ask("printed()").text;
    if (!shows_a_board(printed)) break;
  }
  fail("no_game", cat("driver.py ended without showing a board and then asking for a move. Run as the main ",
                      "program, it must print a TileBoard(8) and call input()."));
}

}  // namespace oracles::tiles
