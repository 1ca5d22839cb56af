#include "judge/tools/play/typed_lines.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>

#include "judge/base/encoding.hpp"

namespace judge::tools {

pollfd TypedLines::event() const { return {is_ready() ? -1 : STDIN_FILENO, POLLIN, 0}; }

void TypedLines::read() {
  std::array<char, 4096> buffer{};
  const ssize_t count = ::read(STDIN_FILENO, buffer.data(), buffer.size());
  if (count > 0) held_.append(buffer.data(), count);
  ended_ = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
}

std::optional<std::string> TypedLines::next() {
  if (held_.empty()) return ended_ = false, std::nullopt;
  const std::size_t end = std::min(held_.find('\n'), held_.size());
  std::string line = held_.substr(0, end);
  held_.erase(0, end + 1);
  if (line.ends_with('\r')) line.pop_back();
  return base::clean_text(line);
}

}  // namespace judge::tools
