// Text functions for every line protocol: reading words whatever their case and spacing, and quoting a line
// in a message.
#pragma once

#include <cstddef>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace oracles {

// Without the spaces, tabs and line ends around it.
std::string_view trim(std::string_view text);

// Removes the first word from `rest` and returns it; empty when there is none.
std::string_view take_word(std::string_view& rest);

std::vector<std::string_view> split_words(std::string_view text);

// Equality that ignores the case of ASCII letters.
bool same_word(std::string_view a, std::string_view b);

// In double quotes, with all but printable ASCII and letters spelled out (\t, \x00, \u00a0), cut after
// `most` bytes.
std::string quote(std::string_view text, std::size_t most = 120);

struct CodePoint {
  char32_t value = 0;
  std::size_t length = 0;  // 0 where the text does not start with well-formed UTF-8
};
CodePoint first_code_point(std::string_view text);

// Its arguments, printed one after another.
template <class... Parts>
std::string cat(const Parts&... parts) {
  std::ostringstream out;
  (out << ... << parts);
  return std::move(out).str();
}

}  // namespace oracles
