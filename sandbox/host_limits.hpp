// The hard resource limits that the judge inherited, as `ulimit -H` shows them. No program can be given more.
#pragma once

#include <sys/resource.h>

#include <algorithm>
#include <cstdint>

namespace sandbox {

inline constexpr std::uint64_t kNoHostLimit = RLIM_INFINITY;

// Below this `ulimit -u`, a user's other processes may well have used the limit up.
inline constexpr std::uint64_t kFewHostTasks = 4096;

struct HostLimits {
  std::uint64_t address_space = kNoHostLimit;  // the lower of `ulimit -v` and `ulimit -d`
  std::uint64_t stack = kNoHostLimit;
  std::uint64_t file_size = kNoHostLimit;
  std::uint64_t cpu_seconds = kNoHostLimit;
  std::uint64_t open_files = kNoHostLimit;
  std::uint64_t tasks = kNoHostLimit;
};

inline HostLimits host_limits() {
  const auto hard = [](__rlimit_resource resource) -> std::uint64_t {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    return limit.rlim_max;
  };
  return {std::min(hard(RLIMIT_AS), hard(RLIMIT_DATA)),
          hard(RLIMIT_STACK),
          hard(RLIMIT_FSIZE),
          hard(RLIMIT_CPU),
          hard(RLIMIT_NOFILE),
          hard(RLIMIT_NPROC)};
}

}  // namespace sandbox
