/* Wanders, from a fixed seed, and loses heart after 30,000 moves. */
#include <stdio.h>

int main(void) {
  char heard[32];
  unsigned state = 1;
  setvbuf(stdout, NULL, _IOLBF, 0);
  for (int moves = 0; moves < 30000 && fgets(heard, sizeof heard, stdin); moves++) {
    if (heard[0] != 'W') {
      puts("SNIFF");
      if (fgets(heard, sizeof heard, stdin) && heard[0] == 'Y') return puts("FOUND") < 0;
    }
    state = state * 1664525u + 1013904223u;
    printf("MOVE %c\n", "NESW"[state >> 30]);
  }
  puts("NONE");
}
