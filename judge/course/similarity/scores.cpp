#include "judge/course/similarity/scores.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "judge/base/parallel.hpp"

namespace judge::course {
namespace {

// Features that are held by exactly the same works. Counting them together keeps a ring
// of copies fast to compare.
struct FeatureGroup {
  std::vector<std::uint32_t> holders;  // ascending
  double features = 0;
};

class FeatureIndex {
 public:
  explicit FeatureIndex(std::vector<Features> works) : held_(works.size()) {
    // One slice of the hash range at a time, so that the features are never all held twice.
    constexpr int slice_bits = 8;
    std::vector<std::size_t> next(works.size());
    std::vector<std::pair<std::uint64_t, std::uint32_t>> slice;
    for (std::uint64_t top = 0; top < 1U << slice_bits; ++top) {
      slice.clear();
      for (std::uint32_t work = 0; work < works.size(); ++work) {
        const Features& features = works[work];
        for (std::size_t& at = next[work]; at < features.size() && features[at] >> (64 - slice_bits) == top;
             ++at) {
          slice.emplace_back(features[at], work);
        }
      }
      std::ranges::sort(slice);
      add(slice);
    }
  }

  const std::vector<FeatureGroup>& groups() const { return groups_; }

  // Calls take(score) for each pair. The score is the weight that both works hold, divided by the lighter
  // work's total plus `smoothing`. So padding a copy does not lower its score, until the copy is so much
  // larger that it might hold the other work by chance.
  template <class Take>
  void compare(const std::vector<double>& weights, double smoothing, Take take) const {
    std::vector<double> totals(held_.size(), smoothing);
    for (std::size_t work = 0; work < held_.size(); ++work) {
      for (const std::uint32_t group : held_[work]) totals[work] += weights[group];
    }
    std::vector<std::vector<PairScore>> rows(held_.size());
    base::for_each_parallel(rows.size(), base::computing_threads(),
                            [&](std::size_t first) { rows[first] = row(first, weights, totals); });
    for (std::vector<PairScore>& scores : rows) {
      for (const PairScore& score : std::exchange(scores, {})) take(score);
    }
  }

 private:
  std::vector<PairScore> row(std::uint32_t first, const std::vector<double>& weights,
                             const std::vector<double>& totals) const {
    std::vector<double> shared(held_.size());
    for (const std::uint32_t group : held_[first]) {
      const std::vector<std::uint32_t>& holders = groups_[group].holders;
      const double weight = weights[group];
      // The walk down stops at `first` itself, which is among them.
      for (const std::uint32_t* later = &holders.back(); *later != first; --later) shared[*later] += weight;
    }
    std::vector<PairScore> scores;
    for (std::uint32_t second = first + 1; second < held_.size(); ++second) {
      if (shared[second] <= 0) continue;
      const double lighter = std::min(totals[first], totals[second]);
      const double whole = std::max(lighter, std::sqrt(totals[first] * totals[second]) / 2);
      scores.push_back({first, second, static_cast<float>(shared[second] / whole)});
    }
    return scores;
  }

  void add(const std::vector<std::pair<std::uint64_t, std::uint32_t>>& sorted) {
    for (std::size_t begin = 0, end = 0; begin < sorted.size(); begin = end) {
      std::uint64_t key = 1;
      for (; end < sorted.size() && sorted[end].first == sorted[begin].first; ++end) {
        key = mix(mix(key, 0xFFFF'FFFF'FFFF), sorted[end].second);
      }
      const auto [place, is_new] = by_holders_.try_emplace(key, static_cast<std::uint32_t>(groups_.size()));
      if (is_new) {
        groups_.emplace_back().holders.reserve(end - begin);
        for (std::size_t at = begin; at < end; ++at) {
          groups_.back().holders.push_back(sorted[at].second);
          held_[sorted[at].second].push_back(place->second);
        }
      }
      ++groups_[place->second].features;
    }
  }

  std::vector<FeatureGroup> groups_;
  std::unordered_map<std::uint64_t, std::uint32_t> by_holders_;
  std::vector<std::vector<std::uint32_t>> held_;  // each work's groups, as indexes into groups_
};

// Each work's vote on what is common: 1 divided by the number of works much like it, itself included.
std::vector<double> votes_of(const FeatureIndex& index, std::size_t works) {
  constexpr float much_alike = 0.8F;
  std::vector<double> plain;
  for (const FeatureGroup& group : index.groups()) plain.push_back(group.features);
  std::vector<double> votes(works, 1);
  index.compare(plain, 0, [&](const PairScore& score) {
    if (score.similarity < much_alike) return;
    ++votes[score.first];
    ++votes[score.second];
  });
  for (double& vote : votes) vote = 1 / vote;
  return votes;
}

// Each group's weight: inverse document frequency, counted in votes. `absent` adds votes that hold no
// feature; if it is 0, a feature that every work has weighs nothing.
std::vector<double> rarity_weights(const FeatureIndex& index, const std::vector<double>& votes,
                                   double absent) {
  // Any feature that a pair shares has two holders, so it can be no rarer than that.
  constexpr double rarest = 2;
  const double all_votes = std::max(std::accumulate(votes.begin(), votes.end(), 0.0), rarest) + absent;
  std::vector<double> weights;
  for (const FeatureGroup& group : index.groups()) {
    double support = 0;
    for (const std::uint32_t holder : group.holders) support += votes[holder];
    weights.push_back(group.features * std::log(all_votes / std::max(support, rarest)));
  }
  return weights;
}

// Shared wording moves a pair's score towards 1, in proportion to how much is shared. It can only raise the
// score, so rewording a copy hides nothing.
void add_wording_evidence(std::vector<PairScore>& scores, const FeatureIndex& wording,
                          const std::vector<double>& votes) {
  // Keeps one or two everyday phrases from counting as all the wording that there is.
  constexpr double smoothing = 1;
  const auto place = [](const PairScore& score) { return std::pair{score.first, score.second}; };
  auto pair = scores.begin();
  wording.compare(rarity_weights(wording, votes, 0), smoothing, [&](const PairScore& words) {
    while (pair != scores.end() && place(*pair) < place(words)) ++pair;
    if (pair != scores.end() && place(*pair) == place(words)) {
      pair->similarity += (1 - pair->similarity) * words.similarity;
    }
  });
}

}  // namespace

std::vector<PairScore> score_pairs(std::vector<Profile> works) {
  const auto index_of = [&](Features Profile::* kind) {
    std::vector<Features> features;
    features.reserve(works.size());
    for (Profile& work : works) features.push_back(std::move(work.*kind));
    return FeatureIndex(std::move(features));
  };
  const FeatureIndex structure = index_of(&Profile::structure);
  const std::vector<double> votes = votes_of(structure, works.size());
  std::vector<PairScore> scores;
  structure.compare(rarity_weights(structure, votes, 1), 0,
                    [&](const PairScore& score) { scores.push_back(score); });
  add_wording_evidence(scores, index_of(&Profile::strings), votes);
  add_wording_evidence(scores, index_of(&Profile::comments), votes);
  return scores;
}

}  // namespace judge::course
