#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* Sends one command, and tells whether the judge's reply is `wanted`. */
static bool ask(const char* command, const char* wanted) {
  char reply[8] = "";
  puts(command);
  fflush(stdout);
  return scanf("%7s", reply) == 1 && strcmp(reply, wanted) == 0;
}

/* Steps 'N', 'E', 'S' or 'W'. False if there is a wall. */
bool move(char direction) {
  char command[] = "MOVE ?";
  command[5] = direction;
  return ask(command, "OK");
}

bool sniff(void) { return ask("SNIFF", "YES"); }

/* Returns true with the mouse on the cheese, or false if there is none to reach. */
bool find_cheese(int rows, int cols) {
  fprintf(stderr, "The maze is at most %d by %d.\n", rows, cols);
  /* Your search goes here. This mouse only sniffs where it starts. */
  return sniff();
}

int main(void) {
  int rows, cols;
  if (scanf("%d %d", &rows, &cols) != 2) return 1;
  puts(find_cheese(rows, cols) ? "FOUND" : "NONE");
  return 0;
}
