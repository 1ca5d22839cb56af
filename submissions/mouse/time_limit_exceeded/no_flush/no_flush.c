/* Waits for the reply to a command that is still in its own buffer. */
#include <stdio.h>

int main(void) {
  char reply[8];
  if (scanf("%*d %*d") == EOF) return 1;
  printf("SNIFF\n");
  return scanf("%7s", reply) != 1;
}
