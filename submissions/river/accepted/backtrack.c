// Backtracking over a table of visited states.
#include <stdio.h>

static int foxes, hens, seats, path[512][2];
static char visited[16][16][2];

static void visit(int f, int h, int depth) {
  int boat = depth % 2 == 0;
  if (f < 0 || h < 0 || f > foxes || h > hens || visited[f][h][boat]) return;
  if ((h > 0 && f > h) || (h < hens && foxes - f > hens - h)) return;
  path[depth][0] = f;
  path[depth][1] = h;
  if (f + h == 0) {
    for (int i = 0; i <= depth; i++) printf("%c[%d,%d,%d]", i ? ',' : '[', path[i][0], path[i][1], 1 - i % 2);
    puts("]");
    return;
  }
  visited[f][h][boat] = 1;
  for (int load = 1; load <= seats; load++)
    for (int df = 0; df <= load; df++) visit(boat ? f - df : f + df, boat ? h - load + df : h + load - df, depth + 1);
  visited[f][h][boat] = 0;
}

int main(void) {
  if (scanf("%d %d %d", &foxes, &hens, &seats) != 3) return 1;
  visit(foxes, hens, 0);
  puts("END");
}
