#include "oracles/tiles/reader.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

#include "oracles/oracle.hpp"
#include "oracles/protocol.hpp"

namespace oracles::tiles {

std::optional<int> to_integer(std::string_view word) {
  int value = 0;
  const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc{} || stop != word.data() + word.size()) return std::nullopt;
  return value;
}

bool Reader::at_end() {
  while (trim(rest_).empty() && !unread_.empty()) {
    const std::string_view line = unread_.substr(0, unread_.find('\n'));
    unread_.remove_prefix(std::min(line.size() + 1, unread_.size()));
    rest_ = line.substr(0, line.find('#'));
    ++line_;
  }
  return trim(rest_).empty();
}

bool Reader::skip(std::string_view keyword) {
  if (at_end()) return false;
  std::string_view after = rest_;
  if (!same_word(take_word(after), keyword)) return false;
  rest_ = after;
  return true;
}

std::string_view Reader::word(std::string_view what) {
  if (at_end()) fail(cat("the input ends where ", what, " should come"));
  return take_word(rest_);
}

int Reader::number(std::string_view what, int least, int most) {
  const std::string_view text = word(what);
  const auto value = to_integer(text);
  if (!value || *value < least || *value > most) {
    fail(cat(what, " must be a whole number from ", least, " to ", most, ", not ", quote(text)));
  }
  return *value;
}

Board Reader::board(std::string_view what, int side) {
  const int cells = side * side;
  const std::string each = cat("a tile of ", what);
  std::vector<int> tiles;
  std::vector<char> seen(cells);
  for (int cell = 0; cell < cells; ++cell) {
    const int tile = number(each, 0, cells - 1);
    if (seen[tile] != 0)
      fail(cat(what, " holds ", tile, " twice; it needs each of 0 to ", cells - 1, " once"));
    seen[tile] = 1;
    tiles.push_back(tile);
  }
  return *Board::from(std::move(tiles));
}

void Reader::fail(const std::string& message) const { throw InputError(message, line_); }

}  // namespace oracles::tiles
