#include <fmt/format.h>

#include <array>
#include <map>
#include <utility>

#include "judge/base/words.hpp"
#include "judge/tools/play/controls.hpp"

namespace judge::tools {
namespace {

class MouseControls final : public Controls {
 public:
  explicit MouseControls(const std::string& bounds) : bounds_(base::replace_all(bounds, " ", " by ")) {}

  void press(Key key, Dialogue& dialogue) override {
    if (key >= key_up && key <= key_left) move(key - key_up, dialogue);
    if (key == 'f') dialogue.say("FOUND");
    if (key == 'n') dialogue.say("NONE");
    if (key == ' ' || key == 's') {
      dialogue.say("SNIFF");
      if (!dialogue.over()) known_[here_] = dialogue.reply()[0] == "YES" ? 'C' : '.';
    }
  }

  std::string view() const override {
    std::string text =
        fmt::format("Find the cheese, or show that there is none. The maze is at most {}.\n\n", bounds_);
    // The map scrolls a few cells at a time, so that the mouse visibly moves at each step.
    const Place centre{here_.first / 4 * 4, here_.second / 16 * 16};
    for (int y = centre.first - 6; y <= centre.first + 6; ++y) {
      std::string line;
      for (int x = centre.second - 18; x <= centre.second + 18; ++x)
        line += x % 2 == 0 ? wide({y, x}) : narrow({y, x});
      text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return text + "( ) the mouse   ? not sniffed   . no cheese   C cheese\n" +
           "arrows move   space sniffs   f FOUND   n NONE";
  }

 private:
  // From the start, in half cells: cells are at even places, and walls between them.
  using Place = std::pair<int, int>;

  void move(int way, Dialogue& dialogue) {
    constexpr std::array<Place, 4> steps{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};
    const auto [down, right] = steps[way];
    dialogue.say(std::string("MOVE ") + "NESW"[way]);
    if (dialogue.over()) return;
    const auto [y, x] = here_;
    if (dialogue.reply()[0] == "OK") {
      here_ = {y + 2 * down, x + 2 * right};
      known_.emplace(here_, '?');
    } else {
      known_[{y + down, x + right}] = down == 0 ? '|' : '-';
      known_[{y + down + right, x + right + down}] = '+';
      known_[{y + down - right, x + right - down}] = '+';
    }
  }

  std::string narrow(Place place) const { return {known_.contains(place) ? known_.at(place) : ' '}; }

  std::string wide(Place place) const {
    const std::string sign = narrow(place);
    if (sign == "-") return "---";
    return place == here_ ? "(" + sign + ")" : " " + sign + " ";
  }

  std::string bounds_;
  Place here_;
  std::map<Place, char> known_{{here_, '?'}};
};

}  // namespace

std::unique_ptr<Controls> mouse_controls(const Dialogue& dialogue) {
  return std::make_unique<MouseControls>(dialogue.reply().at(0));
}

}  // namespace judge::tools
