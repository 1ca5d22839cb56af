// Sliding tiles: the dialogue is written, and solve() is yours.
#include <iostream>
#include <optional>
#include <string>
#include <vector>

// The blank's moves, such as "RU", or nothing if the goal cannot be reached.
std::optional<std::string> solve([[maybe_unused]] int side, const std::vector<int>& start,
                                 const std::vector<int>& goal) {
  if (start == goal) return "";
  return std::nullopt;
}

int main() {
  int boards = 0;
  std::cin >> boards;
  for (int side = 0; boards-- > 0 && std::cin >> side;) {
    std::vector<int> start(side * side);
    std::vector<int> goal(side * side);
    for (int& tile : start) std::cin >> tile;
    for (int& tile : goal) std::cin >> tile;
    const auto moves = solve(side, start, goal);
    std::cout << (moves ? "MOVES " + *moves : "UNSOLVABLE") << std::endl;
  }
}
