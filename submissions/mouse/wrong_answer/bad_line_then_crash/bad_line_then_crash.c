/* The bad line was sent before the crash, so the line decides, whichever the judge notices first. */
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  puts("JUMP");
  fflush(stdout);
  abort();
}
