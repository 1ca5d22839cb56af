// The part of a pack's generators that a handout may hold, so that students can run `judge stress`.
#pragma once

#include <set>

#include "judge/model/pack/pack.hpp"

namespace judge::tools {

struct HandoutGenerators {
  std::string rules;            // the text of a generators.yaml
  std::set<std::string> paths;  // of the generators that it runs, relative to the pack's root
};

// Only commands with {seed} are given, and without the salt, so that none makes a secret test. `solution` is
// the handout's, or empty. Throws UserError if there is no such command, or if a secret test's seed has no
// salt.
HandoutGenerators handout_generators(const model::Pack& pack, const std::string& solution);

}  // namespace judge::tools
