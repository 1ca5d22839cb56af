#include "judge/tools/play/keyboard.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <cctype>
#include <cstdio>
#include <utility>

#include "judge/base/error.hpp"

namespace judge::tools {
namespace {

constexpr int escape_byte = 0x1B;
constexpr int end_of_text = 0x04;  // Ctrl-D

bool input_is_ready() {
  constexpr int patience_ms = 100;
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return poll(&input, 1, patience_ms) > 0;
}

std::optional<int> read_byte() {
  unsigned char byte = 0;
  return read(STDIN_FILENO, &byte, 1) == 1 ? std::optional<int>(byte) : std::nullopt;
}

// An arrow is ESC, [ or O, perhaps parameters, and a letter. Any other sequence is swallowed whole.
Key read_escape_sequence() {
  for (bool first = true; input_is_ready(); first = false) {
    const int byte = read_byte().value_or(0);
    if (first ? byte == '[' || byte == 'O' : byte >= '0' && byte <= '?') continue;
    const std::size_t arrow = std::string_view("ACBD").find(static_cast<char>(byte));
    return first || arrow == std::string_view::npos ? escape_byte : key_up + static_cast<int>(arrow);
  }
  return escape_byte;
}

void emit(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

}  // namespace

Keyboard::Keyboard(std::stop_token stop) : stop_(std::move(stop)) {
  if (tcgetattr(STDIN_FILENO, &before_) != 0)
    throw base::HostError("cannot read keys from this terminal; try --typed");
  termios raw = before_;
  raw.c_lflag &= ~(ICANON | ECHO);
  raw.c_iflag |= ICRNL;
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VSUSP] = _POSIX_VDISABLE;  // a suspended game would leave the shell on the wrong screen
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  emit("\x1B[?1049h");
}

Keyboard::~Keyboard() {
  emit("\x1B[?1049l");
  tcsetattr(STDIN_FILENO, TCSAFLUSH, &before_);
}

std::optional<Key> Keyboard::next() const {
  while (!input_is_ready()) {
    if (stop_.stop_requested()) throw base::Interrupted{};
  }
  const std::optional<int> byte = read_byte();
  if (!byte || byte == end_of_text) return std::nullopt;
  return byte == escape_byte ? read_escape_sequence() : std::tolower(*byte);
}

void Keyboard::show(std::string_view text) const { emit(fmt::format("\x1B[H\x1B[J{}", text)); }

}  // namespace judge::tools
