/* Pauses for a tenth of a second in the first sample, while the judge waits. Sleeping is not being idle. */
#include <stdio.h>
#include <unistd.h>

static char seen[256][256], word[8];

static int answer_is(char initial) { return fflush(stdout) == 0 && scanf("%7s", word) == 1 && *word == initial; }

static int visit(unsigned char y, unsigned char x, char there, char back) {
  if (seen[y][x] || (there && (printf("MOVE %c\n", there), !answer_is('O')))) return 0;
  seen[y][x] = 1;
  puts("SNIFF");
  if (answer_is('Y') || visit(y - 1, x, 'N', 'S') || visit(y, x + 1, 'E', 'W') || visit(y + 1, x, 'S', 'N') ||
      visit(y, x - 1, 'W', 'E'))
    return 1;
  if (back) printf("MOVE %c\n", back), answer_is('O');
  return 0;
}

int main(void) {
  int rows, cols;
  if (scanf("%d %d", &rows, &cols) == 2 && rows == 4 && cols == 5) usleep(100000);
  puts(visit(0, 0, 0, 0) ? "FOUND" : "NONE");
  return 0;
}
