// Runs a legacy pack's own grader on one group.
#pragma once

#include "judge/engine/resources.hpp"
#include "judge/engine/score/scorer.hpp"

namespace judge::engine {

// Throws PackError.
Subscore run_grader(Resources& resources, const model::Pack& pack, const std::vector<Subscore>& grades,
                    const Words& flags);

}  // namespace judge::engine
