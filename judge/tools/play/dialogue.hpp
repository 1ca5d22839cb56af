// A person's dialogue with an oracle.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "oracles/oracle.hpp"

namespace judge::tools {

class Dialogue {
 public:
  // Reads the oracle's opening lines. The oracle must outlive the dialogue.
  explicit Dialogue(oracles::Oracle& oracle);

  // Ignores a blank line, and any line after the ruling.
  void say(std::string_view line);

  bool over() const { return oracle_.ruling().has_value(); }
  const std::vector<std::string>& reply() const {
    return reply_;
  }  // the lines that answered the last one said
  const std::vector<std::string>& log() const { return log_; }  // all lines, behind "< " or "> "

 private:
  void take_reply(std::string_view text);

  oracles::Oracle& oracle_;
  std::vector<std::string> reply_;
  std::vector<std::string> log_;
};

}  // namespace judge::tools
