// Extends a path by every trip that is safe and new.
#include <algorithm>
#include <array>
#include <iostream>
#include <vector>

int foxes, hens, seats;

void extend(std::vector<std::array<int, 3>> path) {
  const auto [f, h, boat] = path.back();
  if (f < 0 || h < 0 || f > foxes || h > hens || (h > 0 && f > h) || (h < hens && foxes - f > hens - h)) return;
  if (std::count(path.begin(), path.end(), path.back()) > 1) return;
  if (f + h + boat == 0) {
    const char* before = "[";
    for (const auto [a, b, c] : path) std::cout << before << '[' << a << ',' << b << ',' << c << ']', before = ",";
    std::cout << ']' << std::endl;
    return;
  }
  for (int df = 0; df <= seats; ++df) {
    for (int dh = df == 0; df + dh <= seats; ++dh) {
      path.push_back(boat ? std::array{f - df, h - dh, 0} : std::array{f + df, h + dh, 1});
      extend(path);
      path.pop_back();
    }
  }
}

int main() {
  std::cin >> foxes >> hens >> seats;
  extend({{foxes, hens, 1}});
  std::cout << "END" << std::endl;
}
