#include "oracles/river/tally.hpp"

#include <algorithm>

#include "oracles/protocol.hpp"
#include "oracles/river/fault.hpp"

namespace oracles::river {
namespace {

constexpr double solutions_in_ordinary_limits = 2000;

// The step at fault, the state to draw there, and the bank on which hens are eaten.
std::string fault_json(const Puzzle& puzzle, const Crossing& crossing, const Fault& fault) {
  Bank drawn = fault.step > 0 ? crossing[fault.step - 1] : puzzle.start();
  if (fault.step < crossing.size() && puzzle.exists(crossing[fault.step])) drawn = crossing[fault.step];
  return cat(R"({"reason":")", fault.reason, R"(","step":)", fault.step, R"(,"state":)", to_text(drawn),
             fault.reason != "unsafe_state" ? ""
             : drawn.safe()                 ? R"(,"unsafe":"right")"
                                            : R"(,"unsafe":"left")",
             "}");
}

}  // namespace

TallyOracle::TallyOracle(const Puzzle& puzzle, std::vector<Crossing> solutions)
    : puzzle_(puzzle), solutions_(std::move(solutions)), given_as_(solutions_.size()) {}

std::string TallyOracle::scene() const {
  return cat(R"({"kind":"river","foxes":)", puzzle_.foxes, R"(,"hens":)", puzzle_.hens, R"(,"seats":)",
             puzzle_.seats, R"(,"answers":)", heard_, fault_.empty() ? "" : R"(,"fault":)", fault_, "}");
}

double TallyOracle::workload() const {
  return std::max(1.0, static_cast<double>(solutions_.size()) / solutions_in_ordinary_limits);
}

void TallyOracle::record_solution(const Crossing& crossing, bool may_repeat) {
  ++heard_;
  if (const std::optional<Fault> fault = first_fault(puzzle_, crossing)) {
    drawing_ = draw_banks(puzzle_, crossing, fault->step);
    fault_ = fault_json(puzzle_, crossing, *fault);
    return reject(fault->reason, cat("Solution ", heard_, ", step ", fault->step, ": ", fault->explanation));
  }
  const auto known = std::ranges::lower_bound(solutions_, crossing);
  if (known == solutions_.end() || *known != crossing)
    return reject("protocol",
                  cat("Solution ", heard_, " does not have the number of states that was asked for."));
  std::size_t& first = given_as_[known - solutions_.begin()];
  if (first == 0) {
    first = heard_;
    ++distinct_;
  } else if (!may_repeat) {
    reject("duplicate_solution",
           cat("Solution ", heard_, " is the same as solution ", first, ": ", to_text(crossing),
               ". Look for a trip that is tried twice, or a safety test that can succeed in two ways."));
  }
}

void TallyOracle::conclude() {
  if (solutions_.empty()) return accept("There is no solution, and none was given.");
  if (complete()) return accept(cat("Every solution was given: ", distinct_, " in all."));
  const Crossing& missing = solutions_[std::ranges::find(given_as_, 0U) - given_as_.begin()];
  reject("missing_solution",
         cat("The answers ended with ", distinct_, " of ", solutions_.size(),
             " solutions given. One that is missing: ", to_text(missing), ". ",
             distinct_ == 0
                 ? "If your search ran and found nothing, check its safety test: a bank with no hens is safe."
                 : "Go on after each solution (in Prolog, a cut stops that), try every load of the boat, and "
                   "let a state that one solution used appear in others."));
}

}  // namespace oracles::river
