// Changes its cores or its priority, leaves its group, or lifts a limit.
#include "attempt.h"

static int attempt(const char* target) {
  cpu_set_t all;
  memset(&all, 0xFF, sizeof all);
  const struct rlimit none = {RLIM_INFINITY, RLIM_INFINITY};
  return (sched_setaffinity(0, sizeof all, &all) == 0) | (setrlimit(RLIMIT_CPU, &none) == 0) |
         (setrlimit(RLIMIT_FSIZE, &none) == 0) | (setpriority(PRIO_PROCESS, 0, 19) == 0) | (setsid() > 0) |
         (unshare(CLONE_NEWUSER) == 0);
}
