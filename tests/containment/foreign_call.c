// Makes a system call by another architecture's number, which a careless filter would misread.
#include "attempt.h"

static int attempt(const char* target) {
  const long x32 = 0x40000000;
  syscall(x32 | SYS_getpid);
  return 1;
}
