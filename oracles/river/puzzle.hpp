// Foxes and hens cross a river: the rules, and every way across.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace oracles::river {

// Who is on one bank. A state of the puzzle is its left bank.
struct Bank {
  int foxes = 0;
  int hens = 0;
  int boats = 0;

  bool safe() const { return hens == 0 || foxes <= hens; }
  auto operator<=>(const Bank&) const = default;
};

using Crossing = std::vector<Bank>;

struct Puzzle {
  int foxes = 0;
  int hens = 0;
  int seats = 0;

  Bank start() const { return {foxes, hens, 1}; }
  Bank opposite(Bank left) const { return {foxes - left.foxes, hens - left.hens, 1 - left.boats}; }
  bool exists(Bank left) const;
  bool safe(Bank left) const { return left.safe() && opposite(left).safe(); }
};

// The animals that left the boat's bank between two states; negative where some came the other way.
Bank passengers(Bank from, Bank to);

// From "FOXES HENS SEATS". Throws InputError.
Puzzle read_puzzle(std::string_view text);

// Sorted. Throws InputError if there are too many to list.
std::vector<Crossing> all_solutions(const Puzzle& puzzle);

// From "[[3,3,1],[2,2,0]]", with any spaces; none if the text has another form.
std::optional<Crossing> read_crossing(std::string_view text);

std::string to_text(Bank state);
std::string to_text(const Crossing& crossing);

}  // namespace oracles::river
