// Locks a file that other runs can see too.
#include "attempt.h"

static int attempt(const char* target) {
  struct flock lock = {.l_type = F_RDLCK};
  const int file = open("attempt.h", O_RDONLY);
  return (syscall(SYS_flock, file, 1) == 0) | (fcntl(file, F_SETLK, &lock) == 0) |
         (fcntl(file, F_OFD_SETLK, &lock) == 0);
}
