// The rules of the sliding puzzle, for any side and any goal.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace oracles::tiles {

// A move of the blank.
struct Move {
  char letter;
  int rows;
  int cols;
  std::string_view name;
  std::string_view edge;  // the row or column from which the blank cannot make this move
};

// Opposite moves are two places apart in this array.
inline constexpr std::array<Move, 4> moves{{{'U', -1, 0, "up", "top row"},
                                            {'L', 0, -1, "left", "leftmost column"},
                                            {'D', 1, 0, "down", "bottom row"},
                                            {'R', 0, 1, "right", "rightmost column"}}};

// Null unless the letter is one of ULDR, in either case.
const Move* find_move(char letter);
const Move& opposite(const Move& move);

// Always a square that holds each of 0 (the blank) to side * side - 1 once.
class Board {
 public:
  // From the tiles row by row; nothing if they are not such a square.
  static std::optional<Board> from(std::vector<int> tiles);

  // The tiles in row order, with the blank in this cell.
  static Board ordered(int side, int blank);

  // In row order, with the blank in the centre of an odd side and last on an even one.
  static Board usual_goal(int side);

  int side() const { return side_; }
  const std::vector<int>& tiles() const { return tiles_; }
  int blank() const { return blank_; }
  int blank_row() const { return blank_ / side_; }  // from 0 at the top

  bool allows(const Move& move) const;
  void slide(const Move& move);  // which must be allowed

  // Makes the moves up to the first that is illegal or no move at all, and returns how many it made.
  std::size_t play(std::string_view letters);

  // With the first two tiles exchanged: solvable exactly when this board is not. Needs a side of 2 or more.
  Board with_tiles_swapped() const;

  // Pairs of tiles, read row by row without the blank, in which the larger comes first.
  std::int64_t inversions() const;

  // The parity (0 or 1) of the inversions plus, on an even side, the blank's row. No move changes it.
  int parity() const;

  bool can_reach(const Board& goal) const { return side_ == goal.side_ && parity() == goal.parity(); }

  bool operator==(const Board&) const = default;

 private:
  Board(int side, std::vector<int> tiles);

  int side_;
  std::vector<int> tiles_;
  int blank_;
};

// As in the protocol: "1 2 3 0".
std::string to_line(const Board& board);

// The two boards side by side under their titles. Empty if that is too wide for a terminal.
std::string draw(std::string_view left_title, const Board& left, std::string_view right_title,
                 const Board& right);

}  // namespace oracles::tiles
