// Colour for a terminal, and none anywhere else or under NO_COLOR.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include "judge/model/result/verdict.hpp"

namespace judge::report {

bool is_terminal(std::FILE* stream);

class Style {
 public:
  Style() = default;
  explicit Style(std::FILE* stream);

  // Each also makes the text printable.
  std::string bold(std::string_view text) const { return paint("1", text); }
  std::string dim(std::string_view text) const { return paint("2", text); }
  std::string good(std::string_view text) const { return paint("32", text); }
  std::string bad(std::string_view text) const { return paint("31", text); }
  std::string warning(std::string_view text) const { return paint("33", text); }
  std::string verdict(model::Verdict verdict, std::string_view text) const;

 private:
  std::string paint(std::string_view code, std::string_view text) const;
  bool coloured_ = false;
};

}  // namespace judge::report
