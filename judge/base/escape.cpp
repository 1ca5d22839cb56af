#include "judge/base/escape.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>

#include "judge/base/unicode.hpp"
#include "judge/base/words.hpp"

namespace judge::base {
namespace {

bool is_control(char32_t c) {
  if (c == '\n' || c == '\t') return false;
  return c < 0x20 || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x2069) || c == 0xFFFE || c == 0xFFFF;
}

// Letters, accents, digits, punctuation and symbols, less those that a font draws as nothing.
bool is_visible(const Character& character) {
  if (!character.valid) return false;
  const utf8proc_property_t* property = utf8proc_get_property(static_cast<utf8proc_int32_t>(character.value));
  return property->category >= UTF8PROC_CATEGORY_LU && property->category <= UTF8PROC_CATEGORY_SO &&
         property->ignorable == 0;
}

std::string spelled_out(const Character& character) {
  const auto value = static_cast<unsigned>(character.value);
  if (value == '\t' || value == '\n' || value == '\r')
    return value == '\t' ? "\\t" : value == '\n' ? "\\n" : "\\r";
  return character.length > 1 ? fmt::format("\\u{:04x}", value) : fmt::format("\\x{:02x}", value);
}

}  // namespace

std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const auto plain = std::ranges::find_if(text, [](char c) { return c < ' ' || c > '~'; }) - text.begin();
    out.append(text.substr(0, plain));
    text.remove_prefix(plain);
    if (text.empty()) break;
    const Character next = first_character(text);
    if (next.valid && !is_control(next.value)) {
      out.append(text.substr(0, next.length));
    } else if (!text.starts_with("\r\n")) {
      out += next.value == '\r' ? "\\x0d" : spelled_out(next);
    }
    text.remove_prefix(next.length);
  }
  return out;
}

std::string escape_markup(std::string_view text) {
  std::string out;
  for (const char c : printable(text)) {
    switch (c) {
      case '&': out += "&amp;"; break;
      case '<': out += "&lt;"; break;
      case '>': out += "&gt;"; break;
      case '"': out += "&quot;"; break;
      case '\'': out += "&#39;"; break;
      default: out += c;
    }
  }
  return out;
}

std::string shell_word(std::string_view text) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_-+./=:,@").find(static_cast<char>(c)) != std::string::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, plain)) return std::string(text);
  return "'" + replace_all(std::string(text), "'", "'\\''") + "'";
}

std::string quote(std::string_view text, std::size_t most) {
  std::string out = "\"";
  std::size_t at = 0;
  while (at < std::min(text.size(), most)) {
    const Character next = first_character(text.substr(at));
    out +=
        next.value == ' ' || is_visible(next) ? std::string(text.substr(at, next.length)) : spelled_out(next);
    at += next.length;
  }
  return out + (at < text.size() ? "\"..." : "\"");
}

}  // namespace judge::base
