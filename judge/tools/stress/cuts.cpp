#include "judge/tools/stress/cuts.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "judge/tools/stress/input_graphs.hpp"
#include "judge/tools/stress/input_lists.hpp"

namespace judge::tools {
namespace {

using Items = std::vector<std::size_t>;
using Places = std::vector<TokenText::Place>;

// With more numbers than this, they are lowered only all together.
constexpr std::size_t kMostLoweredNumbers = 40;
// A number up to this is lowered to the very limit at which the failure begins. A larger one is only halved.
constexpr std::int64_t kMostExactNumber = 2000;

Items without(Items items, std::size_t first, std::size_t count) {
  items.erase(items.begin() + first, items.begin() + std::min(first + count, items.size()));
  return items;
}

std::vector<std::int64_t> values_below(std::int64_t value) {
  const std::int64_t size = std::abs(value);
  std::set<std::int64_t> sizes{0, 1, 2, 3, size / 1000, size / 10, size / 2};
  for (std::int64_t step = 1; step < size / 2 && size <= kMostExactNumber; step *= 2)
    sizes.insert(size - step);
  std::vector<std::int64_t> values;
  for (const std::int64_t lower : sizes) {
    if (lower >= 0 && lower < size) values.push_back(value < 0 ? -lower : lower);
  }
  return values;
}

class Cutter {
 public:
  Cutter(std::string text, const CutTrials& trials) : text_(std::move(text)), trials_(trials) {}

  std::string run() {
    for (std::string before; before != text_ && !trials_.is_over();) {
      before = text_;
      cut_graph();
      cut_lists();
      if (text_ == before || graphs_in(TokenText(text_)).empty()) lower_numbers();
    }
    return text_;
  }

 private:
  std::optional<std::size_t> take_first(std::size_t count, const CutTrials::Texts& texts) {
    const std::optional<std::size_t> found = trials_.first_failing(count, texts);
    if (found) text_ = texts(*found);
    return found;
  }

  // Takes out ever shorter stretches of items. Returns whether the guess seems to be a list at all.
  bool cut_list(const TokenText& whole, const InputList& list) {
    Items kept(list.size);
    std::iota(kept.begin(), kept.end(), 0);
    const auto can_lose = [&](std::size_t first, std::size_t count) {
      return trials_.is_valid(with_only(whole, list, without(kept, first, count)));
    };
    if (!can_lose(list.size - 1, 1) &&
        (list.size == 1 || !can_lose(0, std::min<std::size_t>(2, list.size - 1))))
      return false;
    for (std::size_t length = (list.size + 1) / 2; length > 0 && !trials_.is_over();
         length = length == 1 ? 0 : (length + 1) / 2) {
      for (std::size_t from = 0; from < kept.size();) {
        const auto rest = [&](std::size_t i) { return without(kept, from + i * length, length); };
        const auto found = take_first((kept.size() - from + length - 1) / length,
                                      [&](std::size_t i) { return with_only(whole, list, rest(i)); });
        if (!found) break;
        kept = rest(*found);
        from += *found * length;
      }
    }
    return true;
  }

  // Drops the unused nodes of the first guess that the validators accept, and contracts ever fewer edges.
  void cut_graph() {
    TokenText whole(text_);
    const std::vector<InputGraph> guesses = graphs_in(whole);
    const auto guess = std::ranges::find_if(guesses, [&](const InputGraph& one) {
      return trials_.is_valid(with_contracted_edges(whole, one, 0, 1)) ||
             trials_.is_valid(with_contracted_edges(whole, one, one.edges - 1, 1));
    });
    if (guess == guesses.end()) return;
    InputGraph graph = *guess;
    const auto take_contraction = [&](std::size_t from, std::size_t length, std::size_t count) {
      const auto found = take_first(count, [&](std::size_t i) {
        return with_contracted_edges(whole, graph, from + i * length, length);
      });
      TokenText smaller(text_);
      graph.edges -= whole.lines.size() - smaller.lines.size();
      whole = std::move(smaller);
      return found;
    };
    take_contraction(0, 0, 1);
    for (std::size_t length = (graph.edges + 1) / 2; length > 0 && !trials_.is_over(); length /= 2) {
      for (std::size_t from = 0; from < graph.edges;) {
        const auto found = take_contraction(from, length, (graph.edges - from + length - 1) / length);
        from = found ? from + *found * length : graph.edges;
      }
    }
  }

  void cut_lists() {
    counters_.clear();
    TokenText whole(text_);
    std::vector<InputList> lists = lists_in(whole);
    for (std::size_t i = 0; i < lists.size() && !trials_.is_over(); ++i) {
      const std::size_t size = text_.size();
      if (cut_list(whole, lists[i]) && lists[i].counter) counters_.insert(*lists[i].counter);
      if (text_.size() == size) continue;
      whole = TokenText(text_);
      lists = lists_in(whole);
    }
  }

  std::map<std::int64_t, Places> numbers_in(const TokenText& whole) const {
    std::map<std::int64_t, Places> numbers;
    for (TokenText::Place place; place.line < whole.lines.size(); ++place.line) {
      for (place.token = 0; place.token < whole.lines[place.line].size(); ++place.token) {
        if (const auto value = whole.number_at(place); value && !counters_.contains(place))
          numbers[*value].push_back(place);
      }
    }
    return numbers;
  }

  // Each number becomes its rank among those of its sign, so that all comparisons come out as before.
  void lower_to_ranks() {
    TokenText ranked(text_);
    const std::map<std::int64_t, Places> numbers = numbers_in(ranked);
    std::int64_t rank = -std::distance(numbers.begin(), numbers.lower_bound(0));
    for (const auto& [value, places] : numbers) {
      if (rank == 0 && value != 0) ++rank;
      for (const TokenText::Place place : places) ranked.at(place) = std::to_string(rank);
      ++rank;
    }
    if (ranked.text() != text_) take_first(1, [&](std::size_t) { return ranked.text(); });
  }

  void lower_together(const Places& places) {
    for (bool lowered = true; lowered;) {
      const TokenText whole(text_);
      const std::vector<std::int64_t> values = values_below(*whole.number_at(places[0]));
      lowered = take_first(values.size(), [&](std::size_t i) {
                  TokenText lower = whole;
                  for (const TokenText::Place place : places) lower.at(place) = std::to_string(values[i]);
                  return lower.text();
                }).has_value();
    }
  }

  // Equal numbers fall together first, because a failure often rests on their being equal. The first of them
  // may be a count that cannot fall.
  void lower_numbers() {
    lower_to_ranks();
    const std::map<std::int64_t, Places> numbers = numbers_in(TokenText(text_));
    if (numbers.size() > kMostLoweredNumbers) return;
    for (const auto& [value, places] : numbers) {
      lower_together(places);
      if (places.size() > 2) lower_together({places.begin() + 1, places.end()});
      if (places.size() == 1 || places.size() > kMostLoweredNumbers) continue;
      for (const TokenText::Place place : places) lower_together({place});
    }
  }

  std::string text_;
  const CutTrials& trials_;
  std::set<TokenText::Place> counters_;
};

}  // namespace

std::string cut_input(std::string text, const CutTrials& trials) {
  return Cutter(std::move(text), trials).run();
}

}  // namespace judge::tools
