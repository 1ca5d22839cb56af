// Decides the system calls that the seccomp filter cannot decide alone: new threads and processes, signals,
// mappings, and those of file_calls.hpp. A call is passed on to the kernel only on the strength of arguments
// held in registers, which the program cannot change while it waits.
#pragma once

#include <bitset>
#include <functional>
#include <vector>

#include "sandbox/launcher/confinement.hpp"
#include "sandbox/outcome.hpp"

namespace sandbox {

struct CallHandler {
  // Takes one pending call from the seccomp listener, and answers it.
  void answer(int listener);

  const Job& job;
  const Confinement& confinement;
  const Workspace& workspace;
  int leader;  // the program's process and group
  std::function<std::vector<int>()> processes;
  Outcome& outcome;
  std::bitset<kWatchedSignals> sent;  // the signals that the program has sent to itself
};

}  // namespace sandbox
