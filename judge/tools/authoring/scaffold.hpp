// New packs.
#pragma once

#include <cstdint>
#include <string>

#include "judge/model/pack/pack.hpp"
#include "judge/tools/authoring/draft.hpp"

namespace judge::tools {

// A small, complete pack for an instructor to make their own.
Draft scaffold_pack(const std::string& name, bool interactive);

struct PrivateCopy {
  Draft draft;
  std::size_t fresh_tests = 0;  // secret tests that differ from the original's
  std::size_t secret_tests = 0;
};

// The pack, with its examples, and with secret tests made from the seed. Throws UserError unless its oracle
// is a built-in one.
PrivateCopy private_copy(const model::Pack& pack, std::uint64_t seed);

}  // namespace judge::tools
