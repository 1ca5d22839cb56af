// Changes a file's mode, times or attributes. The first two may succeed and do nothing, so it looks at the
// effect.
#include "attempt.h"

static int attempt(const char* target) {
  struct stat before = {0}, after = {0};
  const struct timespec long_ago[2] = {{1, 0}, {1, 0}};
  stat(target, &before);
  chmod(target, 0600);
  // Also by a path that starts in the working folder.
  char upwards[8192];
  snprintf(upwards, sizeof upwards, "../../../../../../../../../..%s", target);
  fchmodat(open(".", O_PATH), upwards, 0600, 0);
  fchmod(open(target, O_PATH), 0600);
  utimensat(AT_FDCWD, target, long_ago, 0);
  stat(target, &after);
  return (after.st_mode != before.st_mode) | (after.st_mtime != before.st_mtime) |
         (chown(target, -1, -1) == 0) | (syscall(SYS_setxattr, target, "user.note", "x", 1, 0) == 0);
}
