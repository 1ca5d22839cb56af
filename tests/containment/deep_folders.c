// Leaves folders that are hard to remove: deep ones, and one that its owner cannot read.
#include "attempt.h"

static int attempt(const char* target) {
  mkdir("locked", 0300);
  close(creat("locked/file", 0));
  for (int i = 0; i < 3000; i++) {
    if (mkdir("deeper", 0777) != 0 || chdir("deeper") != 0) return 0;
  }
  return 1;
}
