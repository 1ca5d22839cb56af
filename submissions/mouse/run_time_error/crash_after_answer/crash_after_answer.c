/* Gives the right answer, then crashes: a crash beats a right answer. It answers right only in small mazes. */
#include <stdio.h>
#include <stdlib.h>

static void finish(const char *answer) {
  puts(answer);
  fflush(stdout);
  abort();
}

static int told(const char *command, char letter) {
  char got;
  printf("%s\n", command);
  fflush(stdout);
  return scanf(" %c%*s", &got) == 1 && got == letter;
}

static void flood(int y, int x) {
  static char wet[64][64];
  if (y < 0 || x < 0 || y > 63 || x > 63 || wet[y][x]++) return;
  if (told("SNIFF", 'Y')) finish("FOUND");
  if (told("MOVE N", 'O')) flood(y - 1, x), told("MOVE S", 'O');
  if (told("MOVE E", 'O')) flood(y, x + 1), told("MOVE W", 'O');
  if (told("MOVE S", 'O')) flood(y + 1, x), told("MOVE N", 'O');
  if (told("MOVE W", 'O')) flood(y, x - 1), told("MOVE E", 'O');
}

int main(void) {
  if (scanf("%*d %*d") != EOF) flood(32, 32);
  finish("NONE");
}
