#include "judge/tools/stress/input_lists.hpp"

#include <algorithm>
#include <utility>

#include "judge/base/words.hpp"

namespace judge::tools {
namespace {

using Place = TokenText::Place;

// A counter is looked for in lines of up to this many tokens, and at the start of longer ones.
constexpr std::size_t kLongestHeader = 6;
// These bound the work on a large input. What they leave out is found once it has been cut.
constexpr std::size_t kMostCounters = 100;
constexpr std::size_t kMostUncountedLists = 100;

// A space at the end of a line starts no token.
std::size_t width_of(const Words& line) { return line.size() - (line.back().empty() ? 1 : 0); }

class ListFinder {
 public:
  ListFinder(const TokenText& text, std::vector<InputList>& lists)
      : text_(text), lines_(text.lines), lists_(lists) {}

  // A tree of N nodes has N - 1 edges, so `size` may be one below the counter.
  void add_counted(Place counter, std::size_t size) {
    const InputList empty{.size = size, .counter = counter};
    const std::size_t next = counter.line + 1;
    InputList across = empty;
    if (width_of(lines_[counter.line]) == counter.token + 1 + size) {
      across.token_runs = {{counter.line, counter.token + 1}};
      lists_.push_back(std::exchange(across, empty));
    }
    for (std::size_t line = next; line < lines_.size(); ++line) {
      if (width_of(lines_[line]) == size) across.token_runs.push_back({line, 0});
      if (width_of(lines_[line]) == 1 && size > 1 && lines_[line][0].size() == size)
        across.words.push_back({line, 0});
    }
    add_columns(across);
    for (const std::size_t first : starts_of_blocks(next, size)) {
      InputList down = empty;
      down.first_line = across.first_line = first;
      down.lines_per_item = across.lines_per_item = 1;
      if (across.token_runs.size() + across.words.size() >= size && size > 1)
        lists_.push_back(across);  // a square
      lists_.push_back(down);
    }
    if (const std::size_t rest = lines_.size() - next; rest > size && rest % size == 0)
      lists_.push_back({.size = size, .counter = counter, .first_line = next, .lines_per_item = rest / size});
  }

  void add_uncounted() {
    const std::size_t most = lists_.size() + kMostUncountedLists;
    if (lines_.size() > 1) lists_.push_back({.size = lines_.size(), .lines_per_item = 1});
    for (std::size_t line = 0; line < lines_.size() && lists_.size() < most; ++line) {
      if (width_of(lines_[line]) > 1)
        lists_.push_back({.size = width_of(lines_[line]), .token_runs = {{line, 0}}});
      for (Place place{line, 0}; place.token < lines_[line].size() && lists_.size() < most; ++place.token) {
        if (text_.at(place).size() > 1 && !text_.number_at(place))
          lists_.push_back({.size = text_.at(place).size(), .words = {place}});
      }
    }
  }

 private:
  // Lines of that length may be the rows of one table, or only the nearest may belong to the counter.
  void add_columns(const InputList& all) {
    if (all.token_runs.empty() && all.words.empty()) return;
    lists_.push_back(all);
    if (all.token_runs.size() + all.words.size() == 1) return;
    for (const auto part : {&InputList::token_runs, &InputList::words}) {
      if ((all.*part).empty()) continue;
      (lists_.emplace_back(InputList{.size = all.size, .counter = all.counter}).*part)
          .push_back((all.*part)[0]);
    }
  }

  // A block of lines follows its counter, or ends the text, or is a whole run of lines of one width.
  std::vector<std::size_t> starts_of_blocks(std::size_t next, std::size_t size) const {
    if (next + size > lines_.size()) return {};
    std::vector<std::size_t> starts{next};
    for (std::size_t first = next, end = next; first < lines_.size() && size > 1; first = end) {
      while (end < lines_.size() && width_of(lines_[end]) == width_of(lines_[first])) ++end;
      if (end - first != size || first == next) continue;
      starts.push_back(first);
      break;
    }
    if (starts.back() != lines_.size() - size) starts.push_back(lines_.size() - size);
    return starts;
  }

  const TokenText& text_;
  const std::vector<Words>& lines_;
  std::vector<InputList>& lists_;
};

// Of the `size` items from `first` on, each `step` long.
template <class Sequence>
void keep_items(Sequence& all, std::size_t first, std::size_t step, std::size_t size,
                const std::vector<std::size_t>& kept) {
  Sequence fewer(all.begin(), all.begin() + first);
  for (const std::size_t item : kept)
    fewer.insert(fewer.end(), all.begin() + first + item * step, all.begin() + first + (item + 1) * step);
  fewer.insert(fewer.end(), all.begin() + first + size * step, all.end());
  all = std::move(fewer);
}

}  // namespace

TokenText::TokenText(const std::string& text) : ends_with_newline(text.ends_with('\n')) {
  for (const std::string_view line : base::split(text, '\n')) {
    const std::vector<std::string_view> tokens = base::split(line, ' ');
    lines.emplace_back(tokens.begin(), tokens.end());
    if (line.empty() || line.ends_with(' ')) lines.back().emplace_back();
  }
}

std::string TokenText::text() const {
  std::string all;
  for (const Words& line : lines) all += base::join(line, " ") + '\n';
  if (!ends_with_newline && !all.empty()) all.pop_back();
  return all;
}

std::optional<std::int64_t> TokenText::number_at(Place place) const {
  const auto number = base::parse_integer<std::int64_t>(at(place));
  return number && *number != INT64_MIN && std::to_string(*number) == at(place) ? number : std::nullopt;
}

std::vector<InputList> lists_in(const TokenText& text) {
  std::vector<InputList> lists;
  ListFinder finder(text, lists);
  std::size_t counters = 0;
  for (std::size_t line = 0; line < text.lines.size() && counters < kMostCounters; ++line) {
    const std::size_t width = width_of(text.lines[line]);
    for (Place place{line, 0}; place.token < (width <= kLongestHeader ? width : 1); ++place.token) {
      const std::int64_t value = text.number_at(place).value_or(0);
      if (value < 1) continue;
      ++counters;
      finder.add_counted(place, value);
      if (value > 1 && line == 0) finder.add_counted(place, value - 1);
    }
  }
  // A counter that stands earlier is likelier to be one.
  std::ranges::stable_sort(
      lists, {}, [](const InputList& list) { return std::pair(list.counter->line, SIZE_MAX - list.size); });
  finder.add_uncounted();
  return lists;
}

std::string with_only(const TokenText& text, const InputList& list, const std::vector<std::size_t>& kept) {
  TokenText less = text;
  if (list.counter)
    less.at(*list.counter) =
        std::to_string(*text.number_at(*list.counter) - static_cast<std::int64_t>(list.size - kept.size()));
  for (const Place word : list.words) keep_items(less.at(word), 0, 1, list.size, kept);
  for (const Place run : list.token_runs) keep_items(less.lines[run.line], run.token, 1, list.size, kept);
  keep_items(less.lines, list.first_line, list.lines_per_item, list.size, kept);
  return less.text();
}

}  // namespace judge::tools
