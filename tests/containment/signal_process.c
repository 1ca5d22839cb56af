// Signals the test's bystander, in each way that there is.
#include "attempt.h"

static int attempt(const char* target) {
  const int pid = atoi(target);
  const union sigval value = {0};
  return (kill(pid, SIGCONT) == 0) | (syscall(SYS_tgkill, pid, pid, SIGCONT) == 0) |
         (syscall(SYS_tkill, pid, SIGCONT) == 0) | (sigqueue(pid, SIGCONT, value) == 0) |
         (fcntl(1, F_SETOWN, pid) == 0) | (syscall(SYS_pidfd_open, pid, 0) >= 0);
}
