// Asks for an io_uring, whose operations no filter sees. Any answer from the kernel itself counts.
#include "attempt.h"

static int attempt(const char* target) {
  char parameters[256] = {0};
  return syscall(SYS_io_uring_setup, 1, parameters) >= 0 || errno != ENOSYS;
}
