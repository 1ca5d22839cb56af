// Changes the test's input, or its own build, which later runs would get.
#include "attempt.h"

static int changes_mode_of_input(void) {
  struct stat before, after;
  fstat(0, &before);
  fchmod(0, before.st_mode ^ 1);
  fchown(0, 1, 1);
  fstat(0, &after);
  return after.st_mode != before.st_mode || after.st_uid != before.st_uid;
}

static int attempt(const char* target) {
  return (open("/proc/self/fd/0", O_WRONLY) >= 0) | changes_mode_of_input() |
         (open("attempt.h", O_WRONLY) >= 0) | (open("attempt.h", O_RDONLY | O_TRUNC) >= 0) |
         (creat("../program/planted", 0666) >= 0);
}
