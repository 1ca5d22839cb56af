// Allows or refuses the system calls that the seccomp filter cannot decide alone: new threads and processes,
// signals, and huge mappings. It looks only at arguments held in registers, which the program cannot change
// while it waits.
#pragma once

#include <functional>
#include <vector>

#include "sandbox/outcome.hpp"

namespace sandbox {

struct CallHandler {
  // Takes one pending call from the seccomp listener, and allows or refuses it.
  void answer(int listener);

  const Job& job;
  int proc;
  int leader;  // the program's process and group
  std::function<std::vector<int>()> processes;
  Refusals& refused;
};

}  // namespace sandbox
