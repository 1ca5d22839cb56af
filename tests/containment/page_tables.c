// Holds 200 MiB of page tables, by reading one page in every 512.
#include "attempt.h"

static int attempt(const char* target) {
  const size_t size = 100UL << 30;
  volatile char* space = mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  for (size_t at = 0; at < size; at += 2 << 20) space[at];
  return usleep(100000) == 0;
}
