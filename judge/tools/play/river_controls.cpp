#include <fmt/format.h>

#include "judge/tools/play/controls.hpp"
#include "oracles/river/fault.hpp"
#include "oracles/river/puzzle.hpp"

namespace judge::tools {
namespace {

namespace river = oracles::river;

class RiverControls final : public Controls {
 public:
  explicit RiverControls(river::Puzzle puzzle) : puzzle_(puzzle), crossing_{puzzle.start()} {}

  void press(Key key, Dialogue& dialogue) override {
    const river::Bank left = crossing_.back();
    const river::Bank waiting = left.boats == 1 ? left : puzzle_.opposite(left);
    switch (key) {
      case 'f': return board(aboard_.foxes, waiting.foxes);
      case 'h': return board(aboard_.hens, waiting.hens);
      case ' ':
      case key_left:
      case key_right: row(); break;
      case 'u':
        if (crossing_.size() > 1) crossing_.pop_back();
        break;
      case key_enter:
        dialogue.say(river::to_text(crossing_));
        crossing_.resize(1);
        ++given_;
        break;
      case 'e': dialogue.say("END"); break;
      default: return;
    }
    aboard_ = {};
  }

  std::string view() const override {
    return fmt::format(
        "Find every way across that repeats no state. Foxes eat the hens that they outnumber on a bank.\n\n"
        "{}\nIn the boat for {}: {}{}\nSolutions handed in: {}\n\n"
        "f, h put a fox or a hen aboard   space rows across   u undoes a trip\n"
        "Enter hands in this solution   e END, there are no more",
        river::draw_banks(puzzle_, crossing_, crossing_.size() - 1), puzzle_.seats,
        std::string(aboard_.foxes, 'F'), std::string(aboard_.hens, 'H'), given_);
  }

 private:
  // Puts one more fox or hen in the boat. If no more can get in, all of that kind get out.
  void board(int& of_kind, int waiting) {
    of_kind = of_kind < waiting && aboard_.foxes + aboard_.hens < puzzle_.seats ? of_kind + 1 : 0;
  }

  void row() {
    if (aboard_.foxes + aboard_.hens == 0) return;
    const river::Bank left = crossing_.back();
    const int sign = left.boats == 1 ? -1 : 1;
    crossing_.push_back({left.foxes + sign * aboard_.foxes, left.hens + sign * aboard_.hens, 1 - left.boats});
  }

  river::Puzzle puzzle_;
  river::Crossing crossing_;
  river::Bank aboard_;
  int given_ = 0;
};

}  // namespace

std::unique_ptr<Controls> river_controls(const Dialogue& dialogue) {
  return std::make_unique<RiverControls>(river::read_puzzle(dialogue.reply().at(0)));
}

}  // namespace judge::tools
