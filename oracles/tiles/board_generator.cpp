#include "oracles/tiles/board_generator.hpp"

#include <utility>
#include <vector>

namespace oracles::tiles {

Board BoardGenerator::solvable(const Board& goal) {
  std::vector<int> tiles = goal.tiles();
  for (int left = static_cast<int>(tiles.size()); left > 1; --left)
    std::swap(tiles[left - 1], tiles[below(left)]);
  const Board board = *Board::from(std::move(tiles));
  return board.can_reach(goal) ? board : board.with_tiles_swapped();
}

std::string BoardGenerator::walk(Board board, int length) {
  std::string letters;
  while (std::ssize(letters) < length) {
    const Move& move = moves[below(moves.size())];
    if (!board.allows(move) || letters.ends_with(opposite(move).letter)) continue;
    board.slide(move);
    letters += move.letter;
  }
  return letters;
}

Board BoardGenerator::near(Board goal, int length) {
  goal.play(walk(goal, length));
  return goal;
}

}  // namespace oracles::tiles
