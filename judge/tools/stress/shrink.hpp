// Makes a failing case smaller, one step at a time. Every step keeps the verdict.
#pragma once

#include "judge/tools/stress/generated_cases.hpp"

namespace judge::tools {

// Both stop early once `is_over` returns true.

// With the simpler cases that a built-in oracle knows of.
void shrink_by_oracle(Failure& failure, CaseTester& tester, const oracles::Registration& oracle,
                      const std::function<bool()>& is_over);

// Lowers the generator's arguments. Then cuts the input, if validators can guard that and if the answer does
// not come from the generator.
void shrink_generated(Failure& failure, CaseTester& tester, GeneratedCases& cases,
                      const std::function<bool()>& is_over);

}  // namespace judge::tools
