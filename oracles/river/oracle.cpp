#include "oracles/river/oracle.hpp"

#include "oracles/protocol.hpp"
#include "oracles/river/tally.hpp"

namespace oracles::river {
namespace {

class RiverOracle : public TallyOracle {
 public:
  explicit RiverOracle(const Puzzle& asked) : TallyOracle(asked, all_solutions(asked)) {}

  void open(std::string& say) override {
    say += cat(puzzle().foxes, ' ', puzzle().hens, ' ', puzzle().seats, '\n');
  }

  void hear(std::string_view line, std::string& /*say*/) override {
    if (same_word(line, "END")) return conclude();
    if (const std::optional<Crossing> crossing = read_crossing(line))
      return record_solution(*crossing, false);
    reject("protocol", cat("Expected END or a solution on one line, as [", to_text(puzzle().start()),
                           ",...,[0,0,0]], but got ", quote(line), ". Print anything else on stderr."));
  }

  std::string awaited() const override { return cat("solution ", heard() + 1, " or END"); }
};

}  // namespace

std::unique_ptr<Oracle> make_oracle(std::string_view input) {
  return std::make_unique<RiverOracle>(read_puzzle(input));
}

}  // namespace oracles::river
