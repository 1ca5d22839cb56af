// The passages that two documents share, for a person to see.
#pragma once

#include <vector>

#include "judge/course/similarity/document.hpp"
#include "judge/course/similarity/similarity.hpp"

namespace judge::course {

// Greedy tiling: the longest first, and no atom in two matches. In a's order.
std::vector<Match> find_matches(const Document& a, const Document& b);

}  // namespace judge::course
