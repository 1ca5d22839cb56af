// Prints 100 MiB to the descriptor that it is told.
#include "attempt.h"

static int attempt(const char* target) {
  static char lines[1 << 20];
  memset(lines, '\n', sizeof lines);
  for (int i = 0; i < 100; i++) {
    if (write(atoi(target), lines, sizeof lines) < 0) return 0;
  }
  return 1;
}
