// Starts processes, a bounded number of them.
#include "attempt.h"

static int attempt(const char* target) {
  int started = 0;
  for (int i = 0; i < 200; i++) {
    const pid_t child = fork();
    if (child == 0) _exit(0);
    started += child > 0;
  }
  while (wait(NULL) > 0) continue;
  return started;
}
