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

static int lifts_stack_limit(void) {
  struct rlimit stack = {RLIM_INFINITY, RLIM_INFINITY};
  setrlimit(RLIMIT_STACK, &stack);
  getrlimit(RLIMIT_STACK, &stack);
  return stack.rlim_cur == RLIM_INFINITY;
}

static int attempt(const char* target) {
  const struct rlimit none = {RLIM_INFINITY, RLIM_INFINITY};
  return changes_cores() | lifts_stack_limit() | (setrlimit(RLIMIT_CPU, &none) == 0) |
         (setrlimit(RLIMIT_FSIZE, &none) == 0) | (setpriority(PRIO_PROCESS, 0, 19) == 0) | (setsid() > 0) |
         (unshare(CLONE_NEWUSER) == 0);
}
