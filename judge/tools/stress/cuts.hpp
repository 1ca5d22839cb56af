// Shrinks an input of unknown format: cuts items out of its lists, and lowers its numbers. It runs nothing
// itself.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace judge::tools {

struct CutTrials {
  using Texts = std::function<std::string(std::size_t number)>;

  std::function<bool(const std::string& text)> is_valid;
  // The lowest number below `count` whose text is valid and still fails.
  std::function<std::optional<std::size_t>(std::size_t count, const Texts& texts)> first_failing;
  std::function<bool()> is_over;
};

// The last text that `first_failing` chose, or `text` itself.
std::string cut_input(std::string text, const CutTrials& trials);

}  // namespace judge::tools
