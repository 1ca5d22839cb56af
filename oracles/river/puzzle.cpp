#include "oracles/river/puzzle.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "oracles/oracle.hpp"
#include "oracles/protocol.hpp"

namespace oracles::river {
namespace {

constexpr int most_of_a_kind = 100;
constexpr std::size_t most_listed_states = 4'000'000;
constexpr std::uint64_t most_search_steps = 300'000'000;

bool take_mark(std::string_view& rest, char mark) {
  rest = trim(rest);
  if (!rest.starts_with(mark)) return false;
  rest.remove_prefix(1);
  return true;
}

bool take_count(std::string_view& rest, int& count) {
  rest = trim(rest);
  const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), count);
  rest.remove_prefix(end - rest.data());
  return error == std::errc();
}

bool take_state(std::string_view& rest, Bank& state) {
  return take_mark(rest, '[') && take_count(rest, state.foxes) && take_mark(rest, ',') &&
         take_count(rest, state.hens) && take_mark(rest, ',') && take_count(rest, state.boats) &&
         take_mark(rest, ']');
}

// Depth first, but only into states from which the goal can still be reached without crossing the path.
// So every branch ends in a solution, and a large puzzle that has none is settled at once.
class SolutionSearch {
 public:
  explicit SolutionSearch(const Puzzle& puzzle)
      : puzzle_(puzzle), on_path_(index(puzzle.start()) + 1), trips_(on_path_.size()) {}

  std::vector<Crossing> run() {
    if (puzzle_.safe(puzzle_.start())) extend(puzzle_.start());
    std::ranges::sort(found_);
    return std::move(found_);
  }

 private:
  std::size_t index(Bank state) const {
    return (state.foxes * (puzzle_.hens + 1) + state.hens) * 2 + state.boats;
  }

  // The states one trip from `state`. Every trip can be undone, so they are also the states that lead to it.
  const std::vector<Bank>& neighbours(Bank state) {
    std::optional<std::vector<Bank>>& known = trips_[index(state)];
    if (known) return *known;
    known.emplace();
    const int sign = state.boats == 1 ? -1 : 1;
    for (int foxes = 0; foxes <= puzzle_.seats; ++foxes) {
      for (int hens = foxes == 0 ? 1 : 0; foxes + hens <= puzzle_.seats; ++hens) {
        const Bank next{state.foxes + sign * foxes, state.hens + sign * hens, 1 - state.boats};
        if (puzzle_.exists(next) && puzzle_.safe(next)) known->push_back(next);
      }
    }
    charge(static_cast<std::uint64_t>(puzzle_.seats) * puzzle_.seats * 10);
    return *known;
  }

  void charge(std::uint64_t steps) {
    steps_ += steps;
    if (steps_ > most_search_steps || listed_states_ > most_listed_states) {
      throw InputError("this puzzle has too many solutions to list; try fewer animals or seats", 1);
    }
  }

  std::vector<bool> leading_to_goal() {
    std::vector<bool> reached(on_path_.size());
    reached[index({})] = true;
    for (std::vector<Bank> pending{Bank{}}; !pending.empty();) {
      const std::vector<Bank>& around = neighbours(pending.back());
      pending.pop_back();
      charge(around.size());
      for (const Bank next : around) {
        if (reached[index(next)] || on_path_[index(next)]) continue;
        reached[index(next)] = true;
        pending.push_back(next);
      }
    }
    return reached;
  }

  void extend(Bank state) {
    path_.push_back(state);
    on_path_[index(state)] = true;
    if (state == Bank{}) {
      found_.push_back(path_);
      listed_states_ += path_.size();
    } else {
      const std::vector<bool> open = leading_to_goal();
      for (const Bank next : neighbours(state)) {
        if (open[index(next)]) extend(next);
      }
    }
    on_path_[index(state)] = false;
    path_.pop_back();
  }

  Puzzle puzzle_;
  std::vector<bool> on_path_;
  std::vector<std::optional<std::vector<Bank>>> trips_;
  Crossing path_;
  std::vector<Crossing> found_;
  std::size_t listed_states_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace

bool Puzzle::exists(Bank left) const {
  return left.foxes >= 0 && left.foxes <= foxes && left.hens >= 0 && left.hens <= hens &&
         (left.boats == 0 || left.boats == 1);
}

Bank passengers(Bank from, Bank to) {
  const int sign = from.boats == 1 ? 1 : -1;
  return {sign * (from.foxes - to.foxes), sign * (from.hens - to.hens), 1};
}

Puzzle read_puzzle(std::string_view text) {
  Puzzle puzzle;
  std::string_view rest = text;
  if (!take_count(rest, puzzle.foxes) || !take_count(rest, puzzle.hens) || !take_count(rest, puzzle.seats) ||
      !trim(rest).empty()) {
    throw InputError(cat("expected FOXES HENS SEATS, such as \"3 3 2\", but found ", quote(trim(text), 40)),
                     1);
  }
  const auto [least, most] = std::minmax({puzzle.foxes, puzzle.hens, puzzle.seats});
  if (least < 0 || most > most_of_a_kind || puzzle.seats == 0 || puzzle.foxes + puzzle.hens == 0) {
    throw InputError(
        cat("there must be an animal and a seat, and each number must be from 0 to ", most_of_a_kind), 1);
  }
  return puzzle;
}

std::vector<Crossing> all_solutions(const Puzzle& puzzle) { return SolutionSearch(puzzle).run(); }

std::optional<Crossing> read_crossing(std::string_view text) {
  Crossing crossing;
  if (!take_mark(text, '[')) return std::nullopt;
  while (!take_mark(text, ']')) {
    if (!crossing.empty() && !take_mark(text, ',')) return std::nullopt;
    if (!take_state(text, crossing.emplace_back())) return std::nullopt;
  }
  if (!trim(text).empty()) return std::nullopt;
  return crossing;
}

std::string to_text(Bank state) { return cat('[', state.foxes, ',', state.hens, ',', state.boats, ']'); }

std::string to_text(const Crossing& crossing) {
  std::string text;
  for (const Bank state : crossing) text += (text.empty() ? "" : ",") + to_text(state);
  return '[' + text + ']';
}

}  // namespace oracles::river
