#include "judge/engine/trial/transcript.hpp"

#include <algorithm>
#include <utility>

#include "judge/base/words.hpp"

namespace judge::engine {
namespace {

constexpr std::size_t kTailBytes = 16 << 10;
constexpr std::size_t kTailLines = 12;
constexpr std::size_t kTailWidth = 300;

}  // namespace

void Transcript::end_line() {
  if (std::exchange(open_, 0) != 0) text_ += '\n';
}

void Transcript::add(char side, std::string_view bytes) {
  while (!bytes.empty()) {
    if (open_ != side) {
      end_line();
      text_ += side;
    }
    const std::size_t length = std::min(bytes.find('\n'), bytes.size() - 1) + 1;
    text_.append(bytes.substr(0, length));
    open_ = bytes[length - 1] == '\n' ? '\0' : side;
    bytes.remove_prefix(length);
  }
  if (text_.size() > std::max(capacity_, 4 * kTailBytes)) cut();
}

void Transcript::start_pass() {
  end_line();
  text_ += "---\n";
}

// A line that is cut in two keeps its speaker's mark.
void Transcript::cut() {
  const std::size_t at = text_.size() - kTailBytes;
  const std::size_t line = text_.rfind('\n', at - 1) + 1;
  omitted_ += std::count(text_.begin(), text_.begin() + static_cast<std::ptrdiff_t>(line), '\n');
  text_ = at - line < kTailWidth ? text_.substr(line) : text_[line] + ("..." + text_.substr(at));
  capacity_ = 0;
  cut_ = true;
}

void Transcript::give_to(model::TestResult& test, bool whole) const {
  if (whole && !cut_) {
    test.dialogue = text_ + (open_ != 0 ? "\n" : "");
    return;
  }
  const std::vector<std::string_view> lines = base::split(text_, '\n');
  const std::size_t first = lines.size() - std::min(lines.size(), kTailLines);
  test.dialogue_omitted = omitted_ + first;
  for (std::size_t i = first; i < lines.size(); ++i) {
    test.dialogue.append(lines[i].substr(0, kTailWidth))
        .append(lines[i].size() > kTailWidth ? "...\n" : "\n");
  }
}

}  // namespace judge::engine
