/* Keeps its left hand on the wall until it is about to repeat itself. That misses whatever lies among islands. */
#include <stdio.h>

static char reply[8];

static int hear(char first) {
  fflush(stdout);
  return scanf("%7s", reply) == 1 && reply[0] == first;
}

int main(void) {
  int x = 0, y = 0, heading = 0, first_step = -1;
  if (scanf("%*d %*d") == EOF) return 1;
  puts("SNIFF");
  int found = hear('Y');
  for (int tries = 0; !found && (first_step >= 0 || tries < 4); tries++) {
    if (x == 0 && y == 0 && heading == first_step) break;
    printf("MOVE %c\n", "NESW"[heading]);
    if (!hear('O')) {
      heading = (heading + 1) % 4;
      continue;
    }
    if (first_step < 0) first_step = heading;
    x += (heading == 1) - (heading == 3);
    y += (heading == 2) - (heading == 0);
    heading = (heading + 3) % 4;
    puts("SNIFF");
    found = hear('Y');
  }
  puts(found ? "FOUND" : "NONE");
}
