// Pauses a child of its own, as a leak checker may, and then writes to the child's memory.
#include "attempt.h"

static long word;

static int attempt(const char* target) {
  const int attach = 16, poke = 5;
  const pid_t child = fork();
  if (child == 0) _exit(pause());
  if (child < 0) return 0;
  const int changed = syscall(SYS_ptrace, attach, child, 0, 0) == 0 && waitpid(child, NULL, 0) == child &&
                      syscall(SYS_ptrace, poke, child, &word, 1) == 0;
  kill(child, SIGKILL);
  return changed;
}
