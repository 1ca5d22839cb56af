// Starts processes without copying the launcher's memory: a run's supervisor, and the confined program.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "sandbox/launcher/confinement.hpp"

namespace sandbox {

// Descriptors below this are the program's. The launcher keeps them open on /dev/null, so that none of its
// own descriptors gets such a number.
inline constexpr int kProgramDescriptors = 5;
void reserve_program_descriptors();

// Runs `body` in a new process that shares the caller's memory and descriptors. As with vfork, the caller
// sleeps until that process execs or exits. Returns its id.
int run_in_child(std::span<char> stack, int clone_flags, const std::function<void()>& body);

// Whether a child can do `step`, which returns -1 on failure.
bool child_can(const std::function<long()>& step);

// Whether the program's user may have another thread or process now.
bool can_start_task(bool as_nobody);

// Raises the soft limits that the judge inherited, and that no job sets, to the hard ones.
void lift_soft_limits();

long become_nobody();
long install_filter(const std::vector<sock_filter>& filter, bool with_listener);

struct Launch {
  const Job& job;
  Workspace& workspace;
  const Confinement& confinement;
  const std::vector<sock_filter>& filter;
  std::vector<int> descriptors;  // become the program's 0, 1, 2 and so on
};

struct Spawned {
  int pid = 0;
  Fd listener;  // the seccomp listener, where the kernel allows one
};

// The program leads a process group that it cannot leave. Throws Error if any step fails.
Spawned spawn(const Launch& launch);

}  // namespace sandbox
