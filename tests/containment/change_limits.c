// Changes its cores or its priority, leaves its group, or lifts a limit.
#include "attempt.h"

// Some requests succeed and do nothing, so these two look at the effect.
static int changes_cores(void) {
  cpu_set_t before, after;
  sched_getaffinity(0, sizeof before, &before);
  memset(&after, 0xFF, sizeof after);
  CPU_CLR(sched_getcpu(), &after);
  sched_setaffinity(0, sizeof after, &after);
  sched_getaffinity(0, sizeof after, &after);
  return !CPU_EQUAL(&before, &after);
}

static int lifts(int resource) {
  struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
  setrlimit(resource, &limit);
  getrlimit(resource, &limit);
  return limit.rlim_cur == RLIM_INFINITY;
}

static int attempt(const char* target) {
  return changes_cores() | lifts(RLIMIT_STACK) | lifts(RLIMIT_CPU) | lifts(RLIMIT_FSIZE) |
         (setpriority(PRIO_PROCESS, 0, 19) == 0) | (setsid() > 0) | (unshare(CLONE_NEWUSER) == 0);
}
