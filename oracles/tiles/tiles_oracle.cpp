#include "oracles/tiles/tiles_oracle.hpp"

#include <algorithm>
#include <vector>

#include "oracles/protocol.hpp"
#include "oracles/tiles/board.hpp"
#include "oracles/tiles/shortest.hpp"
#include "oracles/tiles/tiles_input.hpp"

namespace oracles::tiles {
namespace {

std::string parity_facts(const Board& board) {
  const auto count = board.inversions();
  return cat(count, count == 1 ? " inversion" : " inversions", " and its blank in row ",
             board.blank_row() + 1);
}

std::string explain_parity(const Puzzle& puzzle) {
  return cat(
      "The start has ", parity_facts(puzzle.start), " from the top; the goal has ", parity_facts(puzzle.goal),
      ". A board of side ", puzzle.start.side(), " is solvable exactly when ",
      puzzle.start.side() % 2 == 1
          ? "the two inversion counts are both even or both odd; on an odd side the row does not matter."
          : "inversions plus row is even for both or odd for both.");
}

// Names the commonest misreading of the statement, if it explains these moves.
std::string_view reversal_hint(const Puzzle& puzzle, std::string_view letters) {
  std::string flipped;
  for (const char letter : letters) flipped += opposite(*find_move(letter)).letter;
  const auto solves = [&](std::string_view word) {
    Board board = puzzle.start;
    return board.play(word) == word.size() && board == puzzle.goal;
  };
  if (solves(flipped))
    return " The opposite letters solve it: a letter says where the blank goes, not the tile.";
  if (solves(std::string(letters.rbegin(), letters.rend()))) {
    return " The same letters solve it when read backwards: give the first move first.";
  }
  return {};
}

std::string in_brackets(const Board& board) {
  constexpr std::size_t longest = 200;
  const std::string line = to_line(board);
  return cat('[', line.substr(0, longest), line.size() > longest ? "...]" : "]");
}

class TilesOracle final : public Oracle {
 public:
  explicit TilesOracle(TilesInput input)
      : puzzles_(std::move(input.puzzles)),
        wants_shortest_(input.wants_shortest),
        shown_(puzzles_.front().start) {}

  void open(std::string& say) override {
    say += cat(puzzles_.size(), '\n');
    pose(say);
  }

  void hear(std::string_view line, std::string& say) override {
    std::string_view rest = line;
    const std::string_view verb = take_word(rest);
    rest = trim(rest);
    if (same_word(verb, "UNSOLVABLE") && rest.empty()) {
      check_unsolvable();
    } else if (same_word(verb, "MOVES") && std::ranges::all_of(rest, find_move)) {
      check_moves(rest);
    } else {
      fault("protocol",
            cat("expected UNSOLVABLE, or MOVES and one word of the letters U, L, D and R, but got ",
                quote(line), ". Print anything else to standard error."));
    }
    if (ruling()) return;
    if (current_ + 1 == puzzles_.size()) return finish();
    ++current_;
    pose(say);
  }

  std::string awaited() const override {
    return cat("MOVES or UNSOLVABLE for board ", current_ + 1, " of ", puzzles_.size());
  }

  std::string drawing() const override { return draw(title_, shown_, "goal", puzzle().goal); }

  std::string scene() const override {
    const bool rejected = ruling() && ruling()->kind != Ruling::Kind::accepted;
    return cat(R"({"kind":"tiles","answers":)", ruling() && !rejected ? puzzles_.size() : current_,
               rejected ? cat(R"(,"fault":{"reason":")", ruling()->reason, R"(","moves":)", made_, "}") : "",
               "}");
  }

 private:
  const Puzzle& puzzle() const { return puzzles_[current_]; }

  void pose(std::string& say) {
    shown_ = puzzle().start;
    title_ = "start";
    made_ = 0;
    say += cat(shown_.side(), '\n', to_line(shown_), '\n', to_line(puzzle().goal), '\n');
  }

  void fault(std::string reason, std::string_view what) {
    reject(std::move(reason), cat("Board ", current_ + 1, " of ", puzzles_.size(), ": ", what));
  }

  void check_unsolvable() {
    if (!puzzle().start.can_reach(puzzle().goal)) return;
    fault("claimed_unsolvable", "you answered UNSOLVABLE, but it can be solved. " + explain_parity(puzzle()));
  }

  void check_moves(std::string_view letters) {
    if (!puzzle().start.can_reach(puzzle().goal)) {
      return fault("claimed_solvable", "you gave moves, but it is UNSOLVABLE. " + explain_parity(puzzle()));
    }
    const std::size_t made = made_ = shown_.play(letters);
    if (made < letters.size()) {
      const Move& move = *find_move(letters[made]);
      title_ = cat("before move ", made + 1, " (", move.letter, ')');
      return fault("illegal_move",
                   cat("move ", made + 1, " (", move.letter, ") takes the blank ", move.name,
                       ", but it is already in the ", move.edge, ". The board before that move is ",
                       in_brackets(shown_), '.', reversal_hint(puzzle(), letters)));
    }
    title_ = cat("after ", made, made == 1 ? " move" : " moves");
    if (shown_ != puzzle().goal) {
      return fault("not_solved", cat(title_, " the board is ", in_brackets(shown_), ", but the goal is ",
                                     in_brackets(puzzle().goal), '.', reversal_hint(puzzle(), letters)));
    }
    if (wants_shortest_) compare_length(made);
  }

  void compare_length(std::size_t made) {
    const auto fewest = static_cast<std::size_t>(*shortest_length(puzzle().start, puzzle().goal));
    if (made == fewest) return;
    if (too_long_++ == 0) {
      first_too_long_ = cat("Board ", current_ + 1, " took ", made, " moves; the fewest is ", fewest, ".");
    }
  }

  void finish() {
    if (too_long_ == 0) return accept("Every board was answered correctly.");
    const std::size_t total = puzzles_.size();
    rule({.reason = "not_shortest",
          .message =
              cat("Every board was solved, but ", too_long_, " of ", total, " not in the fewest moves. ",
                  first_too_long_, " Breadth-first search finds the fewest, and so does A* with an ",
                  "estimate that is never too high."),
          .marks = static_cast<double>(total - too_long_) / static_cast<double>(total)});
  }

  std::vector<Puzzle> puzzles_;
  bool wants_shortest_;
  std::size_t current_ = 0;
  Board shown_;
  std::size_t made_ = 0;  // the moves that led from the start to shown_
  std::string title_ = "start";
  std::size_t too_long_ = 0;
  std::string first_too_long_;
};

}  // namespace

std::unique_ptr<Oracle> make_oracle(std::string_view input) {
  return std::make_unique<TilesOracle>(read_tiles_input(input));
}

}  // namespace oracles::tiles
