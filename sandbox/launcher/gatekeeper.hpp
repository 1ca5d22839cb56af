// Answers the calls that the filter cannot judge alone: new threads and processes, signals, and huge
// mappings. It looks only at arguments held in registers, which the program cannot change while it waits.
#pragma once

#include <functional>
#include <vector>

#include "sandbox/outcome.hpp"

namespace sandbox {

struct Gatekeeper {
  // Takes one question from the listener and answers it.
  void answer(int listener);

  const Job& job;
  int proc;
  int leader;  // the program's process and group
  std::function<std::vector<int>()> processes;
  Refusals& refused;
};

}  // namespace sandbox
