#include "judge/report/style.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "judge/base/escape.hpp"
#include "judge/base/places.hpp"

namespace judge {

bool is_terminal(std::FILE* stream) {
  return ::isatty(::fileno(stream)) == 1 && environment_variable("TERM") != "dumb";
}

Style::Style(std::FILE* stream)
    : coloured_(is_terminal(stream) && environment_variable("NO_COLOR").empty()) {}

std::string Style::verdict(Verdict verdict, std::string_view text) const {
  if (verdict == Verdict::JE) return warning(text);
  return verdict == Verdict::AC ? good(text) : bad(text);
}

std::string Style::paint(std::string_view code, std::string_view text) const {
  return coloured_ ? fmt::format("\x1B[{}m{}\x1B[0m", code, printable(text)) : printable(text);
}

}  // namespace judge
