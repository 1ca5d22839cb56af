#include "judge/course/similarity/scores.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "judge/base/parallel.hpp"

namespace judge::course {
namespace {

// The features that exactly the same works have. Counting them together makes a ring cheap.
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

  const std::vector<FeatureGroup>& bundles() const { return bundles_; }

  // Calls take(score) for each pair: the weight that both hold, as a share of the lighter one's plus `doubt`.
  // So padding a copy gains nothing, until it is so much larger that it might hold the other by chance.
  template <class Take>
  void compare(const std::vector<double>& weights, double doubt, Take take) const {
    std::vector<double> totals(held_.size(), doubt);
    for (std::size_t work = 0; work < held_.size(); ++work) {
      for (const std::uint32_t bundle : held_[work]) totals[work] += weights[bundle];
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
    for (const std::uint32_t bundle : held_[first]) {
      const std::vector<std::uint32_t>& holders = bundles_[bundle].holders;
      const double weight = weights[bundle];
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
      const auto [place, is_new] = by_holders_.try_emplace(key, static_cast<std::uint32_t>(bundles_.size()));
      if (is_new) {
        bundles_.emplace_back().holders.reserve(end - begin);
        for (std::size_t at = begin; at < end; ++at) {
          bundles_.back().holders.push_back(sorted[at].second);
          held_[sorted[at].second].push_back(place->second);
        }
      }
      ++bundles_[place->second].features;
    }
  }

  std::vector<FeatureGroup> bundles_;
  std::unordered_map<std::uint64_t, std::uint32_t> by_holders_;
  std::vector<std::vector<std::uint32_t>> held_;  // each work's bundles
};

// One vote, divided by the number of works that are much like this one, itself included.
std::vector<double> votes_of(const FeatureIndex& index, std::size_t works) {
  constexpr float much_alike = 0.8F;
  std::vector<double> plain;
  for (const FeatureGroup& bundle : index.bundles()) plain.push_back(bundle.features);
  std::vector<double> votes(works, 1);
  index.compare(plain, 0, [&](const PairScore& score) {
    if (score.similarity < much_alike) return;
    ++votes[score.first];
    ++votes[score.second];
  });
  for (double& vote : votes) vote = 1 / vote;
  return votes;
}

// Inverse document frequency, by votes. With no `absent` voters, what everyone has weighs nothing.
std::vector<double> rarity_weights(const FeatureIndex& index, const std::vector<double>& votes,
                                   double absent) {
  // Any feature that a pair shares has two holders, so it can be no rarer than that.
  constexpr double rarest = 2;
  const double all_votes = std::max(std::accumulate(votes.begin(), votes.end(), 0.0), rarest) + absent;
  std::vector<double> weights;
  for (const FeatureGroup& bundle : index.bundles()) {
    double support = 0;
    for (const std::uint32_t holder : bundle.holders) support += votes[holder];
    weights.push_back(bundle.features * std::log(all_votes / std::max(support, rarest)));
  }
  return weights;
}

// Shared wording closes its share of the gap to 1. So it can only add, and rewording a copy hides nothing.
void add_wording_evidence(std::vector<PairScore>& scores, const FeatureIndex& wording,
                          const std::vector<double>& votes) {
  // Keeps one or two everyday phrases from counting as all the wording that there is.
  constexpr double doubt = 1;
  const auto place = [](const PairScore& score) { return std::pair{score.first, score.second}; };
  auto pair = scores.begin();
  wording.compare(rarity_weights(wording, votes, 0), doubt, [&](const PairScore& words) {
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
