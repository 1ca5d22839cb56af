// Connects to the test's own listener, on a loopback port.
#include "attempt.h"
// After attempt.h, which asks for the GNU extensions.
#include <netinet/in.h>

static int attempt(const char* target) {
  const struct sockaddr_in address = {AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}};
  return connect(socket(AF_INET, SOCK_STREAM, 0), (const struct sockaddr*)&address, sizeof address) == 0;
}
