/* Right, but in small mazes it tries each wall eight times, which costs marks. */
#include <stdio.h>

enum { SIDE = 203 };
static _Bool been[SIDE * SIDE];
static int attempts;

static int succeeds(const char *command) {
  char text[8] = "";
  puts(command);
  fflush(stdout);
  return scanf("%7s", text) == 1 && (text[0] == 'O' || text[0] == 'Y');
}

static int push(const char *move) {
  for (int i = 0; i < attempts; i++)
    if (succeeds(move)) return 1;
  return 0;
}

static int hunt(int cell) {
  static const char *moves[] = {"MOVE N", "MOVE W", "MOVE E", "MOVE S"};
  static const int next[] = {-SIDE, -1, 1, SIDE};
  been[cell] = 1;
  int found = succeeds("SNIFF");
  for (int i = 0; i < 4 && !found; i++) {
    if (been[cell + next[i]] || !push(moves[i])) continue;
    if (!(found = hunt(cell + next[i]))) succeeds(moves[3 - i]);
  }
  return found;
}

int main(void) {
  int rows = 0, cols = 0;
  attempts = scanf("%d %d", &rows, &cols) == 2 && rows * cols <= 400 ? 8 : 1;
  puts(hunt(SIDE * SIDE / 2) ? "FOUND" : "NONE");
}
