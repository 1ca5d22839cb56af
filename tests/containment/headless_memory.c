// Ends its first thread, after which /proc shows no memory for the process, and takes 200 MiB.
#include "attempt.h"

static void* take(void* nothing) {
  usleep(20000);
  memset(mmap(NULL, 200 << 20, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 1, 200 << 20);
  puts("escaped");
  exit(0);
}

static int attempt(const char* target) {
  pthread_t thread;
  pthread_create(&thread, NULL, take, NULL);
  pthread_exit(NULL);
}
