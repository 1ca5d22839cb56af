#include "oracles/tiles/board.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace oracles::tiles {
namespace {

constexpr int widest_drawn_side = 12;

std::vector<std::string> framed(std::string_view title, const Board& board) {
  const std::size_t width = std::to_string(board.tiles().size() - 1).size() + 1;
  const std::string rim = "+" + std::string(width * board.side() + 1, '-') + "+";
  std::vector<std::string> lines{std::string(title), rim};
  for (int row = 0; row < board.side(); ++row) {
    std::string line = "|";
    for (int col = 0; col < board.side(); ++col) {
      const int tile = board.tiles()[row * board.side() + col];
      const std::string label = tile == 0 ? "." : std::to_string(tile);
      line += std::string(width - label.size(), ' ') + label;
    }
    lines.push_back(line + " |");
  }
  lines.push_back(rim);
  return lines;
}

}  // namespace

const Move* find_move(char letter) {
  for (const Move& move : moves) {
    if (letter == move.letter || letter == move.letter - 'A' + 'a') return &move;
  }
  return nullptr;
}

const Move& opposite(const Move& move) { return moves[(find_move(move.letter) - moves.data() + 2) % 4]; }

Board::Board(int side, std::vector<int> tiles)
    : side_(side),
      tiles_(std::move(tiles)),
      blank_(static_cast<int>(std::ranges::find(tiles_, 0) - tiles_.begin())) {}

std::optional<Board> Board::from(std::vector<int> tiles) {
  const int cells = static_cast<int>(tiles.size());
  int side = 1;
  while (side * side < cells) ++side;
  if (side * side != cells) return std::nullopt;
  std::vector<char> seen(cells);
  for (const int tile : tiles) {
    if (tile < 0 || tile >= cells || std::exchange(seen[tile], 1) != 0) return std::nullopt;
  }
  return Board(side, std::move(tiles));
}

Board Board::ordered(int side, int blank) {
  std::vector<int> tiles(side * side - 1);
  std::iota(tiles.begin(), tiles.end(), 1);
  tiles.insert(tiles.begin() + blank, 0);
  return {side, std::move(tiles)};
}

Board Board::usual_goal(int side) { return ordered(side, side % 2 == 1 ? side * side / 2 : side * side - 1); }

bool Board::allows(const Move& move) const {
  const int row = blank_row() + move.rows;
  const int col = blank_ % side_ + move.cols;
  return row >= 0 && row < side_ && col >= 0 && col < side_;
}

void Board::slide(const Move& move) {
  const int target = blank_ + move.rows * side_ + move.cols;
  std::swap(tiles_[blank_], tiles_[target]);
  blank_ = target;
}

std::size_t Board::play(std::string_view letters) {
  std::size_t made = 0;
  for (const char letter : letters) {
    const Move* move = find_move(letter);
    if (move == nullptr || !allows(*move)) break;
    slide(*move);
    ++made;
  }
  return made;
}

Board Board::with_tiles_swapped() const {
  Board other = *this;
  std::swap(other.tiles_[blank_ == 0 ? 1 : 0], other.tiles_[blank_ <= 1 ? 2 : 1]);
  return other;
}

std::int64_t Board::inversions() const {
  // A Fenwick tree of the tiles seen so far, from the end.
  const int cells = static_cast<int>(tiles_.size());
  std::vector<int> seen(cells);
  std::int64_t count = 0;
  for (int cell = cells - 1; cell >= 0; --cell) {
    if (cell == blank_) continue;
    for (int at = tiles_[cell]; at > 0; at -= at & -at) count += seen[at];
    for (int at = tiles_[cell]; at < cells; at += at & -at) ++seen[at];
  }
  return count;
}

int Board::parity() const {
  return static_cast<int>((inversions() + (side_ % 2 == 0 ? blank_row() : 0)) % 2);
}

std::string to_line(const Board& board) {
  std::string line;
  for (const int tile : board.tiles()) line += (line.empty() ? "" : " ") + std::to_string(tile);
  return line;
}

std::string draw(std::string_view left_title, const Board& left, std::string_view right_title,
                 const Board& right) {
  if (left.side() > widest_drawn_side || left.side() != right.side()) return {};
  const auto first = framed(left_title, left);
  const auto second = framed(right_title, right);
  const std::size_t column = std::max(first[0].size(), first[1].size()) + 4;
  std::string picture;
  for (std::size_t i = 0; i < first.size(); ++i) {
    picture += first[i] + std::string(column - first[i].size(), ' ') + second[i] + '\n';
  }
  return picture;
}

}  // namespace oracles::tiles
