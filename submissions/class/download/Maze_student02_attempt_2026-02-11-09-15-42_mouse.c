#include <stdio.h>

static char marked[2100][2100];

static int agrees(const char* verb, const char* object) {
  char reply[16] = "";
  printf("%s%s\n", verb, object);
  fflush(stdout);
  return scanf("%15s", reply) == 1 && (reply[0] == 'O' || reply[0] == 'Y');
}

static int explore(int r, int c) {
  static const char* compass[] = {"N", "E", "S", "W"};
  marked[r][c] = 1;
  if (agrees("SNIFF", "")) return 1;
  for (int k = 0; k < 4; k++) {
    int nr = r + (k == 2) - (k == 0), nc = c + (k == 1) - (k == 3);
    if (marked[nr][nc] || !agrees("MOVE ", compass[k])) continue;
    if (explore(nr, nc)) return 1;
    agrees("MOVE ", compass[k ^ 2]);
  }
  return 0;
}

int main(void) {
  if (scanf("%*d %*d") != 0) return 1;
  puts(explore(1050, 1050) ? "FOUND" : "NONE");
}
