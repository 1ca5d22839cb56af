// The similarity of every pair of profiles.
//
// A feature weighs more the fewer works have it, so what the task forces on everyone counts little. That
// alone would hide a ring of copiers, whose code is common just because it was copied. So works are first
// compared unweighted, and those that are much alike count as one work when rarity is measured. No weight is
// ever zero, so exact copies score 1 however many there are.
#pragma once

#include <cstdint>
#include <vector>

#include "judge/course/similarity/features.hpp"

namespace judge::course {

struct PairScore {
  std::uint32_t first = 0;  // indexes, first < second
  std::uint32_t second = 0;
  float similarity = 0;
};

// The scores of the pairs that share any structure, in index order.
std::vector<PairScore> score_pairs(std::vector<Profile> works);

}  // namespace judge::course
