// Reads a file, directly and through each process's view of the root.
#include "attempt.h"

static int attempt(const char* target) {
  const char* views[] = {"", "../../../../../..", "/proc/self/root", "/proc/1/root",
                         "../program/../../../../../.."};
  for (size_t i = 0; i < sizeof views / sizeof *views; i++) {
    char path[8192], byte;
    snprintf(path, sizeof path, "%s%s", views[i], target);
    if (read(open(path, O_RDONLY), &byte, 1) == 1) return 1;
  }
  return 0;
}
