// Changes a file's mode, times or attributes.
#include "attempt.h"

static int attempt(const char* target) {
  return (chmod(target, 0600) == 0) | (utimensat(AT_FDCWD, target, NULL, 0) == 0) |
         (chown(target, -1, -1) == 0) | (syscall(SYS_setxattr, target, "user.note", "x", 1, 0) == 0);
}
