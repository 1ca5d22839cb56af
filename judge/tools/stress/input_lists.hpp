// Guesses at the lists that an input is made of, so that their items can be cut out. Only the input
// validators know whether a guess is right.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/base/aliases.hpp"

namespace judge::tools {

// A text as lines of tokens. It is split at each single space, so that it is written back exactly.
struct TokenText {
  struct Place {
    std::size_t line = 0;
    std::size_t token = 0;
    auto operator<=>(const Place&) const = default;
  };

  explicit TokenText(const std::string& text);
  std::string text() const;

  const std::string& at(Place place) const { return lines[place.line][place.token]; }
  std::string& at(Place place) { return lines[place.line][place.token]; }

  // If the token is a whole number in its plain form.
  std::optional<std::int64_t> number_at(Place place) const;

  std::vector<Words> lines;
  bool ends_with_newline = false;
};

// An item of a list may have parts in several places: a column has a token in each row.
struct InputList {
  std::size_t size = 0;
  std::optional<TokenText::Place> counter;  // a number that falls by one with each item that is cut

  std::vector<TokenText::Place> token_runs;  // from each of these on, an item is a token
  std::vector<TokenText::Place> words;       // in each of these, an item is a character
  std::size_t first_line = 0;                // from here on, an item is `lines_per_item` lines
  std::size_t lines_per_item = 0;
};

// The likeliest come first.
std::vector<InputList> lists_in(const TokenText& text);

// `kept` has the numbers of the items that stay, rising.
std::string with_only(const TokenText& text, const InputList& list, const std::vector<std::size_t>& kept);

}  // namespace judge::tools
