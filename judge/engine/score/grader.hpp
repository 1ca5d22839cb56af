// Runs a legacy pack's own grader on one group.
#pragma once

#include "judge/engine/resources.hpp"
#include "judge/engine/score/scorer.hpp"
#include "judge/engine/score/scoring.hpp"

namespace judge {

// Throws PackError.
Subscore run_grader(Workshop& workshop, const Pack& pack, const std::vector<Subscore>& grades,
                    const Words& flags);

}  // namespace judge
