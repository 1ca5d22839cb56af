// Opens far more files than the limit.
#include "attempt.h"

static int attempt(const char* target) {
  int opened = 0;
  while (opened < 500 && dup(0) >= 0) opened++;
  return opened > 128;
}
