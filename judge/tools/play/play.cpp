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

namespace judge {
namespace {

std::string last_lines_said(const Conversation& conversation) {
  constexpr std::size_t shown = 4;
  constexpr std::size_t width = 76;
  const std::span<const std::string> log = conversation.log();
  std::string text;
  for (const std::string& line : log.last(std::min(shown, log.size()))) {
    text += "\n" + line.substr(0, width) + (line.size() > width ? "..." : "");
  }
  return text;
}

}  // namespace

void play_by_typing(const Game& game, oracles::Oracle& oracle) {
  if (isatty(STDIN_FILENO) != 0) print_error("Type {}. Ctrl-D leaves.\n", game.protocol);
  Conversation conversation(oracle);
  for (std::string line;; conversation.say(clean_text(line))) {
    for (const std::string& said : conversation.reply()) fmt::print("{}\n", said);
    std::fflush(stdout);
    if (conversation.over() || !std::getline(std::cin, line)) return;
  }
}

void play_by_keys(const Game& game, oracles::Oracle& oracle, const std::stop_token& stop) {
  Conversation conversation(oracle);
  const std::unique_ptr<Controls> controls = game.controls(conversation);
  const Keyboard keyboard(stop);
  while (!conversation.over()) {
    keyboard.show(fmt::format("{}   q quits\n{}\n", controls->view(), last_lines_said(conversation)));
    const std::optional<Key> key = keyboard.next();
    if (!key || key == 'q') return;
    controls->press(*key, conversation);
  }
}

bool announce_ruling(const oracles::Oracle& oracle) {
  if (const std::string drawing = oracle.drawing(); !drawing.empty()) fmt::print("\n{}\n", drawing);
  const std::optional<oracles::Ruling>& ruling = oracle.ruling();
  if (!ruling) {
    fmt::print("WA ({}): you left while the judge was waiting for {}.\n",
               Reason(JudgeReason::early_exit).word(), oracle.awaited());
    return false;
  }
  const bool accepted = ruling->kind == oracles::Ruling::Kind::accepted;
  fmt::print("{}{}: {}\n", accepted ? "AC" : "WA", ruling->reason.empty() ? "" : " (" + ruling->reason + ")",
             printable(ruling->message));
  return accepted;
}

}  // namespace judge
