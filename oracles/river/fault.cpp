#include "oracles/river/fault.hpp"

#include <algorithm>
#include <set>

#include "oracles/protocol.hpp"

namespace oracles::river {
namespace {

constexpr std::size_t steps_drawn = 4;
constexpr int most_drawn_singly = 10;

std::string foxes_text(int count) { return cat(count, count == 1 ? " fox" : " foxes"); }
std::string hens_text(int count) { return cat(count, count == 1 ? " hen" : " hens"); }
std::string_view boat_side(Bank state) { return state.boats == 1 ? "left" : "right"; }

// Says who eats whom, and on which bank. The state must be unsafe.
std::string who_is_eaten(const Puzzle& puzzle, Bank state) {
  const Bank bank = state.safe() ? puzzle.opposite(state) : state;
  return cat(foxes_text(bank.foxes), " eat ", hens_text(bank.hens), " on the ",
             state.safe() ? "right" : "left", " bank");
}

// Why the trip is illegal; empty if it is legal.
std::string trip_error(const Puzzle& puzzle, Bank from, Bank to) {
  if (to.boats != 0 && to.boats != 1) return "the third number counts the boats on the left bank: 1 or 0";
  if (!puzzle.exists(to)) {
    const bool left = to.foxes < 0 || to.hens < 0;
    return cat("more animals leave the ", left ? "left" : "right", " bank than it has. There are ",
               foxes_text(puzzle.foxes), " and ", hens_text(puzzle.hens), " in all");
  }
  if (from.boats == to.boats)
    return cat("the boat stays at the ", boat_side(from), " bank, but every trip takes it across");
  const Bank aboard = passengers(from, to);
  if (aboard.foxes < 0 || aboard.hens < 0) {
    return cat("animals leave the ", boat_side(to), " bank, but the boat is at the ", boat_side(from),
               " bank");
  }
  const int load = aboard.foxes + aboard.hens;
  if (load == 0) return cat("the boat leaves the ", boat_side(from), " bank empty, but someone must row");
  if (load <= puzzle.seats) return {};
  return cat(load, " animals leave the ", boat_side(from), " bank in a boat for ", puzzle.seats);
}

Fault start_fault(const Puzzle& puzzle, const Crossing& crossing) {
  std::string explanation =
      cat("it must start with everyone on the left bank, at ", to_text(puzzle.start()), ", but ",
          crossing.empty() ? "it is empty." : "starts at " + to_text(crossing[0]) + ".");
  if (!crossing.empty() && crossing.back() == puzzle.start()) {
    explanation += " The list seems to be backwards: reverse it.";
  }
  return {"wrong_start", 0, explanation};
}

std::string herd(const Puzzle& puzzle, Bank bank) {
  const bool singly = std::max(puzzle.foxes, puzzle.hens) <= most_drawn_singly;
  const char hen = bank.safe() ? 'H' : 'x';
  if (!singly) return cat(bank.foxes, "F ", bank.hens, hen);
  return std::string(trim(std::string(bank.foxes, 'F') + ' ' + std::string(bank.hens, hen)));
}

std::string padded(std::string text, std::size_t width) {
  text.resize(std::max(text.size(), width), ' ');
  return text;
}

}  // namespace

std::optional<Fault> first_fault(const Puzzle& puzzle, const Crossing& crossing) {
  if (crossing.empty() || crossing[0] != puzzle.start()) return start_fault(puzzle, crossing);
  std::set<Bank> seen;
  for (std::size_t step = 0; step < crossing.size(); ++step) {
    const Bank state = crossing[step];
    if (const std::string objection = step > 0 ? trip_error(puzzle, crossing[step - 1], state) : "";
        !objection.empty()) {
      return Fault{"illegal_trip", step,
                   cat("from ", to_text(crossing[step - 1]), " to ", to_text(state), ", ", objection, ".")};
    }
    if (!puzzle.safe(state)) {
      return Fault{"unsafe_state", step,
                   cat("at ", to_text(state), ", ", who_is_eaten(puzzle, state),
                       ". Check both banks in every state.")};
    }
    if (!seen.insert(state).second) {
      return Fault{"cycle", step,
                   cat("both banks are again as they were at step ",
                       std::ranges::find(crossing, state) - crossing.begin(), ", ", to_text(state),
                       ". Compare each new state with all before it, the first included.")};
    }
  }
  if (crossing.back() == Bank{}) return std::nullopt;
  return Fault{
      "wrong_end", crossing.size() - 1,
      cat("it stops at ", to_text(crossing.back()), ", but must end with the left bank empty, at [0,0,0].")};
}

std::string draw_banks(const Puzzle& puzzle, const Crossing& crossing, std::size_t step) {
  if (step >= crossing.size()) return {};
  const std::size_t width = std::clamp(puzzle.foxes + puzzle.hens + 2, 11, 2 * most_drawn_singly + 2);
  const auto row = [&](std::string number, std::string state, std::string left, std::string_view river,
                       std::string right, std::string_view remark) {
    const std::string line =
        cat(padded(std::move(number), 6), padded(std::move(state), 13), padded(std::move(left), width), river,
            padded(std::move(right), width), remark);
    return std::string(trim(line)) + '\n';
  };
  std::string picture = row("step", "state", "left bank", "    river      ", "right bank", "");
  for (std::size_t at = step - std::min(step, steps_drawn - 1); at <= step; ++at) {
    const Bank state = crossing[at];
    if (!puzzle.exists(state)) {
      picture += row(cat(at), to_text(state), "?", "|~~~~~~~~~~~|  ", "?", "<- no such state");
      continue;
    }
    const std::string remark = !puzzle.safe(state) ? "<- " + who_is_eaten(puzzle, state)
                               : at == step        ? "<- here"
                                                   : "";
    picture += row(cat(at), to_text(state), herd(puzzle, state),
                   state.boats == 1 ? "|\\__/~~~~~~~|  " : "|~~~~~~~\\__/|  ",
                   herd(puzzle, puzzle.opposite(state)), remark);
  }
  return picture + "F fox, H hen, x eaten hen, \\__/ boat\n";
}

}  // namespace oracles::river
