// Controls turn keys into lines of a puzzle's protocol. They know only what the oracle has said, and
// make no rulings of their own.
#pragma once

#include <memory>
#include <string>

#include "judge/tools/play/dialogue.hpp"
#include "judge/tools/play/keyboard.hpp"

namespace judge::tools {

class Controls {
 public:
  virtual ~Controls() = default;
  virtual void press(Key key, Dialogue& dialogue) = 0;
  // The task, the state and the keys, in about 15 lines.
  virtual std::string view() const = 0;
};

// Each takes a dialogue that has just opened.
std::unique_ptr<Controls> mouse_controls(const Dialogue& dialogue);
std::unique_ptr<Controls> river_controls(const Dialogue& dialogue);
std::unique_ptr<Controls> tiles_controls(const Dialogue& dialogue);

}  // namespace judge::tools
