/* Exits normally in the middle of the dialogue, without waiting for the reply. */
#include <stdio.h>

int main(void) {
  puts("SNIFF");
  return 0;
}
