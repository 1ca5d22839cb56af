// Depth-first search with a stack of its own, in a grid twice the size of the bounds.
#include <cstdio>
#include <vector>

static char first_letter_of_reply() {
  char reply[8] = "";
  std::fflush(stdout);
  return std::scanf("%7s", reply) == 1 ? reply[0] : '\0';
}

int main() {
  int rows = 0, cols = 0;
  if (std::scanf("%d %d", &rows, &cols) != 2) return 1;
  const int width = 2 * cols + 1;
  const int stride[] = {-width, 1, width, -1};
  std::vector<int> tried((2 * rows + 1) * width, -1);  // -1 until the cell is visited
  std::vector<int> way_home;
  for (int here = rows * width + cols;;) {
    if (tried[here] < 0) {
      tried[here] = 0;
      std::puts("SNIFF");
      if (first_letter_of_reply() == 'Y') return std::puts("FOUND") < 0;
    }
    const bool retreating = tried[here] == 4;
    if (retreating && way_home.empty()) return std::puts("NONE") < 0;
    const int way = retreating ? way_home.back() : tried[here]++;
    if (!retreating && tried[here + stride[way]] >= 0) continue;
    std::printf("MOVE %c\n", "NESW"[way]);
    if (first_letter_of_reply() != 'O') continue;
    here += stride[way];
    if (retreating) way_home.pop_back();
    else way_home.push_back(way ^ 2);
  }
}
