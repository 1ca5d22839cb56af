// One run, from an empty cell to its outcome. It is called in a process of its own, the first of the run's
// PID namespace or else its subreaper, so that everything the program starts is found and ended.
#pragma once

#include <vector>

#include "sandbox/launcher/confinement.hpp"

namespace sandbox {

struct Run {
  const Job& job;
  const Confinement& confinement;
  const std::vector<sock_filter>& filter;
  int socket;  // to the judge; the run is stopped if it closes
  Fd input;
  Fd output;
};

// Nothing of the program is left running when this returns or throws.
Outcome supervise(Run run);

}  // namespace sandbox
