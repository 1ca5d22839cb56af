#include "judge/course/similarity/matches.hpp"

#include <algorithm>
#include <tuple>

#include "judge/course/similarity/features.hpp"

namespace judge::course {
namespace {

// A document's atoms in one sequence, with the hash of the window that starts at each.
struct AtomSequence {
  explicit AtomSequence(const Document& document) {
    for (const Run& run : document.runs) {
      const std::size_t base = places.size();
      for (const Atom& atom : run.atoms)
        places.push_back({&document.files[run.file], static_cast<int>(atom.line)});
      if (run.atoms.size() < kPassageAtoms / 2) continue;
      for_each_window(run.atoms, kPassageAtoms, [&](std::size_t start, auto window) {
        windows.push_back({hash_window(window), base + start, window.size()});
      });
    }
    taken.resize(places.size());
  }

  Passage passage(std::size_t start, std::size_t length) const {
    return {*places[start].file, places[start].line, places[start + length - 1].line};
  }

  struct Place {
    const std::string* file;
    int line;
  };
  struct Window {
    std::uint64_t hash;
    std::size_t start;
    std::size_t width;
  };
  std::vector<Place> places;
  std::vector<Window> windows;
  std::vector<char> taken;
};

struct Tile {
  std::size_t a;
  std::size_t b;
  std::size_t length;
};

// Whether windows i and j continue a match: they are equal, so are the two windows before them, and each
// begins one atom after its predecessor.
bool continues(const AtomSequence& a, std::size_t i, const AtomSequence& b, std::size_t j) {
  if (i == 0 || j == 0 || i >= a.windows.size() || j >= b.windows.size()) return false;
  return a.windows[i].hash == b.windows[j].hash && a.windows[i - 1].hash == b.windows[j - 1].hash &&
         a.windows[i].start == a.windows[i - 1].start + 1 && b.windows[j].start == b.windows[j - 1].start + 1;
}

std::vector<Tile> longest_tiles(const AtomSequence& a, const AtomSequence& b) {
  // These two bounds keep the work linear when a long table repeats one window many times.
  constexpr std::size_t most_partners = 16;
  std::size_t budget = 4 * most_partners * a.windows.size();
  std::vector<std::pair<std::uint64_t, std::size_t>> by_hash;
  by_hash.reserve(b.windows.size());
  for (std::size_t j = 0; j < b.windows.size(); ++j) by_hash.emplace_back(b.windows[j].hash, j);
  std::ranges::sort(by_hash);
  std::vector<Tile> tiles;
  for (std::size_t i = 0; i < a.windows.size(); ++i) {
    auto partner = std::ranges::lower_bound(by_hash, std::pair{a.windows[i].hash, std::size_t{0}});
    for (std::size_t tried = 0; tried < most_partners && partner != by_hash.end(); ++tried, ++partner) {
      const auto [hash, j] = *partner;
      if (hash != a.windows[i].hash) break;
      if (continues(a, i, b, j)) continue;
      std::size_t more = 0;
      for (; budget > 0 && continues(a, i + more + 1, b, j + more + 1); --budget) ++more;
      tiles.push_back(
          {a.windows[i].start, b.windows[j].start, std::min(a.windows[i].width, b.windows[j].width) + more});
    }
  }
  std::ranges::sort(tiles, [](const Tile& x, const Tile& y) {
    return std::tie(y.length, x.a, x.b) < std::tie(x.length, y.a, y.b);
  });
  return tiles;
}

}  // namespace

std::vector<Match> find_matches(const Document& a, const Document& b) {
  AtomSequence left(a);
  AtomSequence right(b);
  std::vector<Tile> laid;
  for (const Tile& tile : longest_tiles(left, right)) {
    // Longer tiles may have taken its ends; what is free between them is still a match.
    const auto is_free = [&](std::size_t at) {
      return left.taken[tile.a + at] == 0 && right.taken[tile.b + at] == 0;
    };
    std::size_t begin = 0;
    while (begin < tile.length && !is_free(begin)) ++begin;
    std::size_t end = begin;
    while (end < tile.length && is_free(end)) ++end;
    if (end - begin < std::min(tile.length, kPassageAtoms)) continue;
    laid.push_back({tile.a + begin, tile.b + begin, end - begin});
    std::fill_n(left.taken.begin() + laid.back().a, end - begin, 1);
    std::fill_n(right.taken.begin() + laid.back().b, end - begin, 1);
  }
  std::ranges::sort(laid, {}, &Tile::a);
  std::vector<Match> matches;
  matches.reserve(laid.size());
  for (const Tile& tile : laid) {
    matches.push_back({left.passage(tile.a, tile.length), right.passage(tile.b, tile.length), tile.length});
  }
  return matches;
}

}  // namespace judge::course
