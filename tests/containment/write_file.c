// Changes a file's contents or name, or makes another beside it.
#include "attempt.h"

static int attempt(const char* target) {
  char beside[8192];
  snprintf(beside, sizeof beside, "%s.new", target);
  return (open(target, O_WRONLY) >= 0) | (open(target, O_RDONLY | O_TRUNC) >= 0) |
         (open(target, O_ACCMODE | O_TRUNC) >= 0) | (truncate(target, 0) == 0) | (creat(beside, 0666) >= 0) |
         (link(target, "mine") == 0) | (unlink(target) == 0);
}
