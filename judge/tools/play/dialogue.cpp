#include "judge/tools/play/dialogue.hpp"

#include "judge/base/words.hpp"

namespace judge::tools {

Dialogue::Dialogue(oracles::Oracle& oracle) : oracle_(oracle) {
  std::string opening;
  oracle_.open(opening);
  take_reply(opening);
}

void Dialogue::say(std::string_view line) {
  line = base::trim(line);
  std::string text;
  if (!line.empty() && !over()) {
    log_.push_back("> " + std::string(line));
    oracle_.hear(line, text);
  }
  take_reply(text);
}

void Dialogue::take_reply(std::string_view text) {
  reply_.clear();
  for (const std::string_view line : base::split(text, '\n')) {
    reply_.emplace_back(line);
    log_.push_back("< " + reply_.back());
  }
}

}  // namespace judge::tools
