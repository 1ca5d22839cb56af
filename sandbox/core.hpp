// Lets a thread of the judge and the program that it talks to run on the same core, because waking another
// core costs several times as much as a reply.
#pragma once

#include <sched.h>

#include <vector>

#include "sandbox/fd.hpp"

namespace sandbox {

// The cores that the calling thread may use.
std::vector<int> usable_cores();

// Reserves a core among all the judges on the machine, and pins the calling thread to it until destroyed.
// The claim is a name in the abstract socket namespace, which needs no file and ends with its process.
class CoreClaim {
 public:
  // Takes the core that the thread is on, or else any that is free, or else shares `fallback`.
  CoreClaim(const std::vector<int>& cores, int fallback);
  CoreClaim(const CoreClaim&) = delete;
  CoreClaim& operator=(const CoreClaim&) = delete;
  ~CoreClaim();

  int core() const { return core_; }

 private:
  Fd name_;
  int core_;
  cpu_set_t before_{};
};

}  // namespace sandbox
