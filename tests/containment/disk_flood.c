// Fills scratch space with 60 MiB or 3,000 names: in one file, many, or deleted or unnamed ones that it still
// holds.
#include "attempt.h"

static int attempt(const char* target) {
  static char block[1 << 20];
  const int empty = !strcmp(target, "empty");
  for (int i = 0; i < (empty ? 3000 : 60); i++) {
    char name[32];
    snprintf(name, sizeof name, "file%d", strcmp(target, "one") ? i : 0);
    const int unnamed = !strcmp(target, "unnamed");
    const int file =
        unnamed ? open("/tmp", O_RDWR | O_TMPFILE, 0600) : open(name, O_RDWR | O_CREAT | O_APPEND, 0666);
    if (!empty && write(file, block, sizeof block) < 0) return 0;
    if (!strcmp(target, "mapped")) mmap(NULL, 1, PROT_READ, MAP_SHARED, file, 0);
    if (!strcmp(target, "mapped") || !strcmp(target, "deleted")) unlink(name);
    if (strcmp(target, "deleted") && !unnamed) close(file);
  }
  return usleep(200000) == 0;
}
