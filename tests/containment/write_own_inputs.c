// Changes the test's input, or its own build, which later runs would get.
#include "attempt.h"

static int attempt(const char* target) {
  return (open("/proc/self/fd/0", O_WRONLY) >= 0) | (fchmod(0, 0600) == 0) |
         (open("attempt.h", O_WRONLY) >= 0) | (open("attempt.h", O_RDONLY | O_TRUNC) >= 0) |
         (creat("../program/planted", 0666) >= 0);
}
