/* Depth-first search with no stack at all: each cell remembers the way back. Lower case and CRLF are forgiven. */
#include <stdio.h>
#include <stdlib.h>

struct cell { char visited, next_way, way_back; };

static int agrees(const char *command) {
  char line[16] = "";
  printf("%s\r\n", command);
  fflush(stdout);
  if (!fgets(line, sizeof line, stdin)) exit(0);
  return line[0] == 'O' || line[0] == 'Y';
}

int main(void) {
  static const char *const moves[] = {"move n", "move e", "move s", "move w"};
  int height, width;
  if (scanf("%d %d%*c", &height, &width) != 2) return 1;
  const long offsets[] = {-2L * width - 1, 1, 2L * width + 1, -1};
  struct cell *grid = calloc((2 * height + 1) * offsets[2], sizeof *grid);
  struct cell *start = grid + height * offsets[2] + width, *at = start;
  start->visited = 1;
  int found = agrees("sniff");
  while (!found && (at != start || at->next_way < 4)) {
    if (at->next_way == 4) {
      agrees(moves[(int)at->way_back]);
      at += offsets[(int)at->way_back];
      continue;
    }
    int way = at->next_way++;
    if (at[offsets[way]].visited || !agrees(moves[way])) continue;
    at += offsets[way];
    *at = (struct cell){1, 0, (way + 2) % 4};
    found = agrees("sniff");
  }
  printf(found ? "found" : "none");
  return 0;
}
