// The part of a suite that students get: its samples, and what they need.
#pragma once

#include "judge/engine/engine.hpp"
#include "judge/tools/authoring/export.hpp"

namespace judge::tools {

// Adds the suite's files and its list of cases, if it has samples. Throws UserError if a sample cannot be
// parted from a secret case.
void add_handout_suite(const model::Pack& pack, Export& handout);

// Throws UserError unless the pack's solution passes the handout's samples, as cutting the source may have
// lost something that they need.
void check_handout_suite(engine::Engine& engine, const model::Pack& pack, const Export& handout);

}  // namespace judge::tools
