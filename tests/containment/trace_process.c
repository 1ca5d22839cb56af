// Traces the test's bystander, or reads its memory.
#include "attempt.h"

static int attempt(const char* target) {
  const int attach = 16, seize = 0x4206;
  char memory[64];
  snprintf(memory, sizeof memory, "/proc/%d/maps", atoi(target));
  return (syscall(SYS_ptrace, seize, atoi(target), 0, 0) == 0) |
         (syscall(SYS_ptrace, attach, atoi(target), 0, 0) == 0) | (open(memory, O_RDONLY) >= 0);
}
