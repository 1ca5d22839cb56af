#include "oracles/protocol.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <utility>

namespace oracles {
namespace {

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

char folded(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; }

bool is_ascii_letter(char c) { return folded(c) >= 'A' && folded(c) <= 'Z'; }

// Whether it lies in the blocks of the world's scripts, and is none of their invisible characters.
bool is_of_a_script(char32_t c) {
  constexpr std::array<std::pair<char32_t, char32_t>, 11> blocks{{{0xC0, 0x34E},
                                                                  {0x350, 0x5FF},
                                                                  {0x620, 0x115E},
                                                                  {0x1161, 0x167F},
                                                                  {0x1681, 0x17B3},
                                                                  {0x17B6, 0x180A},
                                                                  {0x1810, 0x1FFF},
                                                                  {0x3001, 0x3163},
                                                                  {0x3165, 0xD7FF},
                                                                  {0xF900, 0xFDCF},
                                                                  {0x20000, 0x3FFFF}}};
  return std::ranges::any_of(blocks, [&](auto block) { return c >= block.first && c <= block.second; });
}

// A Greek or Cyrillic letter in a Latin word looks like the Latin one that should be there.
bool passes_for_latin(CodePoint point, std::string_view text, std::size_t at) {
  const std::size_t next = at + point.length;
  return point.value >= 0x370 && point.value <= 0x52F &&
         ((at > 0 && is_ascii_letter(text[at - 1])) || (next < text.size() && is_ascii_letter(text[next])));
}

std::string spelled(CodePoint point, unsigned char first_byte) {
  switch (first_byte) {
    case '\t': return "\\t";
    case '\r': return "\\r";
    case '\n': return "\\n";
    default: break;
  }
  std::array<char, 16> text{};
  if (point.length > 1) {
    std::snprintf(text.data(), text.size(), "\\u%04x", static_cast<unsigned>(point.value));
  } else {
    std::snprintf(text.data(), text.size(), "\\x%02x", first_byte);
  }
  return text.data();
}

}  // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view take_word(std::string_view& rest) {
  while (!rest.empty() && is_space(rest.front())) rest.remove_prefix(1);
  std::size_t length = 0;
  while (length < rest.size() && !is_space(rest[length])) ++length;
  const std::string_view word = rest.substr(0, length);
  rest.remove_prefix(length);
  return word;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (auto word = take_word(text); !word.empty(); word = take_word(text)) words.push_back(word);
  return words;
}

bool same_word(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](char x, char y) { return folded(x) == folded(y); });
}

CodePoint first_code_point(std::string_view text) {
  if (text.empty()) return {};
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1};
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return {};
  char32_t value = lead & (0x7FU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    const auto next = static_cast<unsigned char>(text[i]);
    if ((next & 0xC0) != 0x80) return {};
    value = value << 6 | (next & 0x3FU);
  }
  constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  if (value < least[length] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF)) return {};
  return {value, length};
}

std::string quote(std::string_view text, std::size_t most) {
  std::string out = "\"";
  std::size_t at = 0;
  while (at < text.size() && at < most) {
    const CodePoint point = first_code_point(text.substr(at));
    const auto byte = static_cast<unsigned char>(text[at]);
    if (byte >= ' ' && byte <= '~') {
      out += text[at];
    } else if (is_of_a_script(point.value) && !passes_for_latin(point, text, at)) {
      out += text.substr(at, point.length);
    } else {
      out += spelled(point, byte);
    }
    at += std::max<std::size_t>(point.length, 1);
  }
  return out + (at < text.size() ? "\"..." : "\"");
}

}  // namespace oracles
