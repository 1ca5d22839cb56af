// Prints every way to take the foxes and hens across.
#include <cstdio>
#include <vector>

// What is on the left bank.
struct State {
  int foxes, hens, boats;
};

void print_solution(const std::vector<State>& path) {
  char before = '[';
  for (const State& state : path) {
    std::printf("%c[%d,%d,%d]", before, state.foxes, state.hens, state.boats);
    before = ',';
  }
  std::puts("]");
}

int main() {
  int foxes, hens, seats;
  if (std::scanf("%d %d %d", &foxes, &hens, &seats) != 3) return 1;
  // Search from {foxes, hens, 1} to {0, 0, 0} here, and call print_solution for each way.
  std::puts("END");
}
