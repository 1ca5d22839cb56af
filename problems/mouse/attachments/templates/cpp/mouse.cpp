#include <iostream>
#include <string>

// Sends one command (std::endl flushes it) and returns the judge's reply.
std::string ask(const std::string& command) {
  std::cout << command << std::endl;
  std::string reply;
  std::cin >> reply;
  return reply;
}

// Steps 'N', 'E', 'S' or 'W'. False if there is a wall.
bool move(char direction) { return ask(std::string("MOVE ") + direction) == "OK"; }

bool sniff() { return ask("SNIFF") == "YES"; }

// Returns true with the mouse on the cheese, or false if there is none to reach.
bool find_cheese(int rows, int cols) {
  std::cerr << "The maze is at most " << rows << " by " << cols << ".\n";
  // Your search goes here. This mouse only sniffs where it starts.
  return sniff();
}

int main() {
  int rows = 0;
  int cols = 0;
  std::cin >> rows >> cols;
  const bool found = find_cheese(rows, cols);
  std::cout << (found ? "FOUND" : "NONE") << std::endl;
}
