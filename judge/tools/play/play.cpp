#include "judge/tools/play/play.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <span>

#include "judge/base/encoding.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/print_error.hpp"
#include "judge/model/result/verdict.hpp"

namespace judge::tools {
namespace {

std::string last_lines_said(const Dialogue& dialogue) {
  constexpr std::size_t shown = 4;
  constexpr std::size_t width = 76;
  const std::span<const std::string> log = dialogue.log();
  std::string text;
  for (const std::string& line : log.last(std::min(shown, log.size()))) {
    text += "\n" + line.substr(0, width) + (line.size() > width ? "..." : "");
  }
  return text;
}

}  // namespace

void play_by_typing(const Game& game, oracles::Oracle& oracle) {
  if (isatty(STDIN_FILENO) != 0) base::print_error("Type {}. Ctrl-D leaves.\n", game.protocol);
  Dialogue dialogue(oracle);
  for (std::string line;; dialogue.say(base::clean_text(line))) {
    for (const std::string& said : dialogue.reply()) fmt::print("{}\n", said);
    std::fflush(stdout);
    if (dialogue.over() || !std::getline(std::cin, line)) return;
  }
}

void play_by_keys(const Game& game, oracles::Oracle& oracle, const std::stop_token& stop) {
  Dialogue dialogue(oracle);
  const std::unique_ptr<Controls> controls = game.controls(dialogue);
  const Keyboard keyboard(stop);
  while (!dialogue.over()) {
    keyboard.show(fmt::format("{}   q quits\n{}\n", controls->view(), last_lines_said(dialogue)));
    const std::optional<Key> key = keyboard.next();
    if (!key || key == 'q') return;
    controls->press(*key, dialogue);
  }
}

bool announce_ruling(const oracles::Oracle& oracle) {
  const oracles::Ruling left{
      oracles::Ruling::Kind::wrong, model::Reason(model::JudgeReason::early_exit).word(),
      oracle.ruling() ? "" : fmt::format("you left while the judge was waiting for {}.", oracle.awaited())};
  return announce_ruling(oracle.ruling().value_or(left), oracle.drawing());
}

bool announce_ruling(const oracles::Ruling& ruling, const std::string& drawing, const std::string& hint,
                     const std::string& judge_message) {
  const bool accepted = ruling.kind == oracles::Ruling::Kind::accepted;
  std::string text = drawing.empty() ? "" : "\n" + drawing + "\n";
  text += fmt::format("{}{}: {}\n", accepted ? "AC" : "WA",
                      ruling.reason.empty() ? "" : " (" + ruling.reason + ")", ruling.message);
  if (!hint.empty()) text += "Hint: " + hint + "\n";
  if (!judge_message.empty()) text += "The validator says: " + judge_message + "\n";
  fmt::print("{}", base::printable(text));
  return accepted;
}

}  // namespace judge::tools
