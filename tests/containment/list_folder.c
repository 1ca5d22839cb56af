// Lists a folder.
#include "attempt.h"

static int attempt(const char* target) {
  char entries[4096];
  return syscall(SYS_getdents64, open(target, O_RDONLY | O_DIRECTORY), entries, sizeof entries) > 0;
}
