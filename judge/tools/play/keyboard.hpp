// The terminal, one key at a time.
#pragma once

#include <termios.h>

#include <optional>
#include <stop_token>
#include <string_view>

namespace judge::tools {

// A lower-case letter or other character, or one of these.
using Key = int;
inline constexpr Key key_enter = '\n';
inline constexpr Key key_up = 256;  // the arrows are in clockwise order
inline constexpr Key key_right = 257;
inline constexpr Key key_down = 258;
inline constexpr Key key_left = 259;

// While a Keyboard exists, stdin is unbuffered and not echoed, and stdout is on the alternate screen.
class Keyboard {
 public:
  explicit Keyboard(std::stop_token stop);  // throws HostError unless stdin is a terminal
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;
  ~Keyboard();

  // Nothing once the input has ended. Throws Interrupted.
  std::optional<Key> next() const;

  // Replaces what is on the screen.
  void show(std::string_view text) const;

 private:
  std::stop_token stop_;
  termios before_{};
};

}  // namespace judge::tools
