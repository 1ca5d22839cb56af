// Property tests that try the same cases in every run. Set RC_PARAMS to "seed=N" to try others.
#pragma once

#include <rapidcheck.h>

#include <cstdlib>

namespace oracles {

// As rc::check, which by itself takes a new seed in each run.
template <class Property>
[[nodiscard]] bool check_seeded(const Property& property) {
  ::setenv("RC_PARAMS", "seed=1", /*replace=*/0);
  return rc::check(property);
}

}  // namespace oracles
