// Controls turn keys into lines of a puzzle's protocol. They know only what the oracle has said, and rule on
// nothing.
#pragma once

#include <memory>
#include <string>

#include "judge/tools/play/dialogue.hpp"
#include "judge/tools/play/keyboard.hpp"

namespace judge {

class Controls {
 public:
  virtual ~Controls() = default;
  virtual void press(Key key, Conversation& conversation) = 0;
  // The task, the state and the keys, in about 15 lines.
  virtual std::string view() const = 0;
};

// Each takes a conversation that has just opened.
std::unique_ptr<Controls> mouse_controls(const Conversation& conversation);
std::unique_ptr<Controls> river_controls(const Conversation& conversation);
std::unique_ptr<Controls> tiles_controls(const Conversation& conversation);

}  // namespace judge
