#include "oracles/kattis/validator.hpp"

#include <csignal>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <string>

#include "oracles/protocol.hpp"

namespace oracles::kattis {
namespace {

constexpr int status_accepted = 42;
constexpr int status_rejected = 43;
constexpr int status_broken = 1;

std::unique_ptr<Oracle> read_test(MakeOracle make, std::istream& in) {
  try {
    return make(std::string(std::istreambuf_iterator<char>(in), {}));
  } catch (const InputError& error) {
    std::cerr << error.in_file("input") << '\n';
    return nullptr;
  }
}

Ruling converse(Oracle& oracle) {
  std::string say;
  oracle.open(say);
  for (std::string line; !oracle.ruling();) {
    std::cout << say << std::flush;
    say.clear();
    if (!std::getline(std::cin, line)) {
      return {.kind = Ruling::Kind::wrong,
              .reason = "early_exit",
              .message = "The output ended while the judge was waiting for " + oracle.awaited() + "."};
    }
    if (!trim(line).empty()) oracle.hear(trim(line), say);
  }
  return *oracle.ruling();
}

}  // namespace

int validate(MakeOracle make, int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  if (argc < 4) return read_test(make, std::cin) ? status_accepted : status_rejected;
  // SIGPIPE is ignored, so that writing to a submission that has exited does not kill the validator.
  std::signal(SIGPIPE, SIG_IGN);
  std::ifstream input(argv[1]);
  const std::unique_ptr<Oracle> oracle = read_test(make, input);
  if (!oracle) return status_broken;
  const Ruling ruling = converse(*oracle);
  const std::string feedback = std::string(argv[3]) + "/";
  std::ofstream(feedback + "teammessage.txt") << ruling.message << '\n';
  std::ofstream(feedback + "judgemessage.txt")
      << ruling.reason << (ruling.reason.empty() ? "" : ": ") << ruling.message << '\n';
  if (ruling.kind != Ruling::Kind::accepted) return status_rejected;
  if (ruling.marks < 1 && argc > 4 && std::string_view(argv[4]) == "scored") {
    std::ofstream(feedback + "score_multiplier.txt")
        << std::fixed << std::setprecision(12) << ruling.marks << '\n';
  }
  return status_accepted;
}

}  // namespace oracles::kattis
