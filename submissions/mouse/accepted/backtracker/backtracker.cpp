// Recursive depth-first search. The mouse names cells by their offset from where it started.
#include <iostream>
#include <set>
#include <string>
#include <utility>

struct Way {
  const char* there;
  const char* back;
  int down;
  int right;
};
constexpr Way ways[] = {
    {"MOVE N", "MOVE S", -1, 0},
    {"MOVE E", "MOVE W", 0, 1},
    {"MOVE S", "MOVE N", 1, 0},
    {"MOVE W", "MOVE E", 0, -1},
};

std::string ask(const char* command) {
  std::cout << command << std::endl;
  std::string reply;
  std::cin >> reply;
  return reply;
}

// Returns true with the mouse on the cheese, or false with the mouse back in this cell.
bool search(int row, int col, std::set<std::pair<int, int>>& seen) {
  seen.emplace(row, col);
  if (ask("SNIFF") == "YES") return true;
  for (const Way& way : ways) {
    if (seen.count({row + way.down, col + way.right}) != 0 || ask(way.there) != "OK") continue;
    if (search(row + way.down, col + way.right, seen)) return true;
    ask(way.back);
  }
  return false;
}

int main() {
  int rows = 0;
  int cols = 0;
  std::cin >> rows >> cols;
  std::set<std::pair<int, int>> seen;
  const bool found = search(0, 0, seen);
  std::cout << (found ? "FOUND" : "NONE") << std::endl;
}
