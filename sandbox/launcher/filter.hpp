// The seccomp allow-list. docs/security.md gives the reason for each group of calls.
#pragma once

#include <linux/filter.h>

#include <vector>

#include "sandbox/job.hpp"

namespace sandbox {

struct FilterNeeds {
  Role role = Role::submission;
  bool listener = true;          // the filter can pass a call to the supervisor to decide
  bool signals_confined = true;  // the kernel already keeps signals inside the sandbox
  bool modes_confined = true;    // the kernel already confines changes to files' modes and times
};

std::vector<sock_filter> compile_filter(const FilterNeeds& needs);

}  // namespace sandbox
