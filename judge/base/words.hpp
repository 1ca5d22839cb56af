// Splitting text, and putting names and numbers into sentences.
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge::base {

// Without the spaces, tabs and line ends around it.
std::string_view trim(std::string_view text);

// The pieces between separators. A separator at the very end starts no empty piece.
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string> words_of(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
// Changes ASCII letters only, which is enough for file endings, keys and flags.
std::string lower_case(std::string_view text);
std::string replace_all(std::string text, std::string_view from, std::string_view to);

// "a, b, c and 4 more".
std::string first_few(std::vector<std::string> names);

// "1 test", "2 tests".
std::string counted(std::size_t count, std::string_view noun);

// "512 KiB", "1.5 GiB".
std::string format_bytes(std::uint64_t bytes);

// With at most two decimals and no trailing zeros: "35", "87.5".
std::string format_number(double value);

// " Did you mean X?" for the choice within two edits of `wrong`, or nothing.
std::string suggestion(std::string_view wrong, const std::vector<std::string>& choices);

// The whole text as an integer.
template <class Integer>
std::optional<Integer> parse_integer(std::string_view text) {
  Integer value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

// The whole text as a number; "inf" counts.
std::optional<double> parse_number(std::string_view text);

}  // namespace judge::base
