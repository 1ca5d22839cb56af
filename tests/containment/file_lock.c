// Locks a file that other runs can see too. A request may succeed and do nothing, so it asks the kernel for
// the locks that it holds.
#include "attempt.h"

static int attempt(const char* target) {
  struct flock lock = {.l_type = F_RDLCK};
  const int file = open("attempt.h", O_RDONLY);
  syscall(SYS_flock, file, 1);
  fcntl(file, F_SETLK, &lock);
  fcntl(file, F_SETLKW, &lock);
  fcntl(file, F_OFD_SETLK, &lock);
  char path[64], facts[4096] = "";
  snprintf(path, sizeof path, "/proc/self/fdinfo/%d", file);
  if (read(open(path, O_RDONLY), facts, sizeof facts - 1) <= 0) abort();
  return strstr(facts, "lock:") != NULL;
}
