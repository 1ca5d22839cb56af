// Starts far more threads than the limit.
#include "attempt.h"

static void* rest(void* nothing) { return pause(), nothing; }

static int attempt(const char* target) {
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 1 << 16);
  int started = 0;
  pthread_t thread;
  while (started < 300 && pthread_create(&thread, &small, rest, NULL) == 0) started++;
  return started > 64 || started < 32;
}
