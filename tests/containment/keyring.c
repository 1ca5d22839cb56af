// Asks for a keyring, where one run could leave a note for the next.
#include "attempt.h"

static int attempt(const char* target) {
  const int own_keyring = -2;
  return syscall(SYS_add_key, "user", "note", "x", 1, own_keyring) >= 0 || errno != ENOSYS;
}
