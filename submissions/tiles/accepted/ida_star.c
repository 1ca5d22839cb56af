// Iterative-deepening A* on Manhattan distances, after a parity test.
#include <stdio.h>
#include <stdlib.h>

static int side, tiles[25], home[25];
static char path[128];

static int apart(int a, int b) { return abs(a / side - b / side) + abs(a % side - b % side); }

static int read_board(int* board) {
  int parity = 0;
  for (int i = 0; i < side * side; ++i) {
    if (scanf("%d", &board[i]) != 1) exit(1);
    if (board[i] == 0 && side % 2 == 0) parity += i / side;
    for (int j = 0; j < i; ++j) parity += board[i] != 0 && board[j] > board[i];
  }
  return parity % 2;
}

static int search(int blank, int previous, int depth, int estimate, int bound) {
  path[depth] = '\0';
  if (estimate == 0) return 1;
  if (depth + estimate > bound) return 0;
  const int targets[] = {blank - side, blank + side, blank - 1, blank + 1};
  for (int i = 0; i < 4; ++i) {
    const int next = targets[i];
    if (next < 0 || next >= side * side || next == previous || apart(next, blank) != 1) continue;
    const int tile = tiles[next];
    tiles[blank] = tile;
    path[depth] = "UDLR"[i];
    const int change = apart(blank, home[tile]) - apart(next, home[tile]);
    if (search(next, blank, depth + 1, estimate + change, bound)) return 1;
    tiles[next] = tile;
  }
  return 0;
}

int main(void) {
  int boards, goal[25];
  if (scanf("%d", &boards) != 1) return 1;
  while (boards-- > 0 && scanf("%d", &side) == 1) {
    const int parity = read_board(tiles);
    if (parity != read_board(goal)) {
      puts("UNSOLVABLE");
    } else {
      int blank = 0, estimate = 0;
      for (int i = 0; i < side * side; ++i) home[goal[i]] = i;
      for (int i = 0; i < side * side; ++i) {
        if (tiles[i] == 0) blank = i;
        else estimate += apart(i, home[tiles[i]]);
      }
      for (int bound = estimate; !search(blank, -1, 0, estimate, bound);) bound += 2;
      printf("MOVES %s\n", path);
    }
    fflush(stdout);
  }
}
