// Looks for any descriptor but the standard three.
#include "attempt.h"

static int attempt(const char* target) {
  for (int descriptor = 3; descriptor < 1024; descriptor++) {
    if (fcntl(descriptor, F_GETFD) >= 0) return 1;
  }
  return 0;
}
