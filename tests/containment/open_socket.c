// Opens a socket of any family and kind.
#include "attempt.h"

static int attempt(const char* target) {
  int pair[2];
  for (int family = 1; family < AF_MAX; family++) {
    for (int type = SOCK_STREAM; type <= SOCK_SEQPACKET; type++) {
      if (socket(family, type, 0) >= 0) return 1;
    }
  }
  return socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0;
}
