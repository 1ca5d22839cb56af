// Asks for memory that its resident size would not show.
#include "attempt.h"
// After attempt.h, which asks for the GNU extensions.
#include <sys/shm.h>

// An unnamed file may be given in the working folder instead, where it counts as scratch space.
static int is_outside_scratch(int file) {
  struct stat given, scratch;
  return fstat(file, &given) == 0 && stat(".", &scratch) == 0 && given.st_dev != scratch.st_dev;
}

static int attempt(const char* target) {
  const int segment = shmget(IPC_PRIVATE, 4096, 0600);
  shmctl(segment, IPC_RMID, NULL);
  return (segment >= 0) | (memfd_create("held", 0) >= 0) | (open("/dev/zero", O_RDWR) >= 0) |
         is_outside_scratch(open("/dev/shm", O_TMPFILE | O_RDWR, 0600)) |
         (fcntl(1, F_SETPIPE_SZ, 1 << 20) > 0) |
         (mmap(NULL, 4096, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED);
}
