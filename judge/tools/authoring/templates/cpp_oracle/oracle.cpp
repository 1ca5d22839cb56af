// The judge's side of the dialogue. oracle_helper.hpp describes the functions that it calls.
#include "oracle_helper.hpp"

namespace {

constexpr int kMostGuesses = 40;
constexpr int kFullMarksGuesses = 20;
constexpr const char* kHalve = "Each guess can rule out half of the numbers that are left.";

// Draws 1 to `limit` in at most 100 cells, with a ? where the number can still be.
Frame picture(long long limit, long long low, long long high, const std::string& caption, long long guesses) {
  Frame frame;
  const long long width = (limit + 99) / 100;
  for (long long first = 1; first <= limit; first += width) {
    if (frame.grid.empty() || frame.grid.back().size() == 10) frame.grid.emplace_back();
    frame.grid.back() += first <= high && low < first + width ? '?' : '.';
  }
  frame.caption = caption;
  frame.colors = {{"?", "yellow"}};
  frame.counters = {{"guesses", guesses}, {"numbers left", high - low + 1}};
  return frame;
}

}  // namespace

int main(int argc, char** argv) {
  Oracle oracle(argc, argv);
  long long limit = 0;
  long long secret = 0;
  oracle.test >> limit >> secret;
  long long low = 1;
  long long high = limit;
  const std::string range = "from 1 to " + std::to_string(limit) + ".";
  Budget guesses(oracle, kMostGuesses, "guesses", kHalve);
  oracle.say(limit);
  oracle.draw(picture(limit, low, high, "The number is " + range, 0));
  for (long long guess = 0; guess != secret;) {
    guess = oracle.hear_numbers(1, "a guess")[0];
    guesses.spend();
    const std::string named = "The guess " + std::to_string(guess);
    if (guess < 1 || guess > limit)
      oracle.reject("out_of_range", named + " is not " + range, "Guess only numbers from 1 to N.");
    const char* reply = "CORRECT";
    if (guess != secret) reply = secret > guess ? "HIGHER" : "LOWER";
    oracle.say(reply);
    if (secret >= guess) low = std::max(low, secret > guess ? guess + 1 : guess);
    if (secret <= guess) high = std::min(high, secret < guess ? guess - 1 : guess);
    oracle.draw(picture(limit, low, high, named + " got " + reply + ".", guesses.used()));
  }
  // The hard group's test_group.yaml passes "scored", as only that group allows part marks.
  if (oracle.has_argument("scored") && guesses.used() > kFullMarksGuesses) oracle.accept(0.5, kHalve);
  oracle.accept();
}
