// Runs a legacy pack's own grader on one group.
#pragma once

#include "judge/engine/resources.hpp"
#include "judge/engine/score/scoring.hpp"

namespace judge {

// Throws PackError.
Grade run_grader(Workshop& workshop, const Pack& pack, const std::vector<Grade>& grades, const Words& flags);

}  // namespace judge
