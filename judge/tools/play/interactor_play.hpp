// Lets a person type against a pack's own oracle, which runs in the sandbox.
#pragma once

#include "judge/engine/engine.hpp"

namespace judge::tools {

// Plays every pass, prints how it ended, and returns whether the oracle accepted. Throws PackError if the
// oracle fails.
bool play_against_interactor(engine::Engine& engine, const model::Pack& pack, const model::TestCase& test);

}  // namespace judge::tools
