#include "judge/report/style.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "judge/base/escape.hpp"
#include "judge/base/places.hpp"

namespace judge::report {

bool is_terminal(std::FILE* stream) {
  return ::isatty(::fileno(stream)) == 1 && base::environment_variable("TERM") != "dumb";
}

Style::Style(std::FILE* stream)
    : coloured_(is_terminal(stream) && base::environment_variable("NO_COLOR").empty()) {}

std::string Style::verdict(model::Verdict verdict, std::string_view text) const {
  if (verdict == model::Verdict::JE) return warning(text);
  return verdict == model::Verdict::AC ? good(text) : bad(text);
}

std::string Style::paint(std::string_view code, std::string_view text) const {
  return coloured_ ? fmt::format("\x1B[{}m{}\x1B[0m", code, base::printable(text)) : base::printable(text);
}

}  // namespace judge::report
