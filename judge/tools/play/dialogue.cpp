#include "judge/tools/play/dialogue.hpp"

#include "judge/base/words.hpp"

namespace judge {

Conversation::Conversation(oracles::Oracle& oracle) : oracle_(oracle) {
  std::string opening;
  oracle_.open(opening);
  take_reply(opening);
}

void Conversation::say(std::string_view line) {
  line = trim(line);
  std::string text;
  if (!line.empty() && !over()) {
    log_.push_back("> " + std::string(line));
    oracle_.hear(line, text);
  }
  take_reply(text);
}

void Conversation::take_reply(std::string_view text) {
  reply_.clear();
  for (const std::string_view line : split(text, '\n')) {
    reply_.emplace_back(line);
    log_.push_back("< " + reply_.back());
  }
}

}  // namespace judge
