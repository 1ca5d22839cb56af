// New packs.
#pragma once

#include <cstdint>
#include <string>

#include "judge/engine/engine.hpp"
#include "judge/tools/authoring/draft.hpp"

namespace judge::tools {

std::string random_uuid();

enum class Scaffold { batch, python_oracle, cpp_oracle };

// A small, complete pack for an instructor to make their own. It has generators, which have not been run.
Draft scaffold_pack(const std::string& name, Scaffold kind);

struct Freshness {
  std::size_t fresh_tests = 0;  // secret tests whose input no test of the original has
  std::size_t secret_tests = 0;
  Words warnings;
};

// Writes the pack, with its examples, and with secret tests made from the seed by its generators or else by
// its built-in oracle. Throws UserError if it has neither, and PackError. It then leaves nothing behind.
Freshness write_private_copy(const engine::EngineOptions& options, const model::Pack& pack,
                             std::uint64_t seed, const fs::path& folder);

}  // namespace judge::tools
