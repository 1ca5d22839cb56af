#include <fmt/format.h>

#include <vector>

#include "judge/base/words.hpp"
#include "judge/tools/play/controls.hpp"
#include "oracles/tiles/board.hpp"

namespace judge::tools {
namespace {

namespace tiles = oracles::tiles;

// A reply that poses a board ends with its start and its goal.
tiles::Board posed_board(const Dialogue& dialogue, std::size_t lines_from_end) {
  const std::vector<std::string>& reply = dialogue.reply();
  std::vector<int> numbers;
  for (const std::string& word : base::words_of(reply.at(reply.size() - lines_from_end)))
    numbers.push_back(std::stoi(word));
  return tiles::Board::from(numbers).value();
}

class TilesControls final : public Controls {
 public:
  explicit TilesControls(const Dialogue& dialogue)
      : boards_(dialogue.reply().at(0)), board_(posed_board(dialogue, 2)), goal_(posed_board(dialogue, 1)) {}

  void press(Key key, Dialogue& dialogue) override {
    if (key >= key_up && key <= key_left) {
      const std::string letter(1, "URDL"[key - key_up]);
      if (board_.play(letter) == 1) letters_ += letter;
    } else if (key == 'u' && !letters_.empty()) {
      board_.slide(tiles::opposite(*tiles::find_move(letters_.back())));
      letters_.pop_back();
    } else if (key == key_enter || key == 'x') {
      answer(key == 'x' ? "UNSOLVABLE" : "MOVES " + letters_, dialogue);
    }
  }

  std::string view() const override {
    return fmt::format(
        "Slide the tiles until they match the goal.\n\n{}\nMoves: {}{}\n\n"
        "arrows move the blank   u undoes a move   Enter hands in the moves   x UNSOLVABLE",
        tiles::draw(fmt::format("board {} of {}", number_, boards_), board_, "goal", goal_), letters_,
        board_ == goal_ ? " (solved)" : "");
  }

 private:
  void answer(const std::string& line, Dialogue& dialogue) {
    dialogue.say(line);
    if (dialogue.over()) return;
    board_ = posed_board(dialogue, 2);
    goal_ = posed_board(dialogue, 1);
    letters_.clear();
    ++number_;
  }

  std::string boards_;
  int number_ = 1;
  tiles::Board board_;
  tiles::Board goal_;
  std::string letters_;
};

}  // namespace

std::unique_ptr<Controls> tiles_controls(const Dialogue& dialogue) {
  return std::make_unique<TilesControls>(dialogue);
}

}  // namespace judge::tools
