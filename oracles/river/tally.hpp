// What `river` and `foxhen` share: solutions arrive one by one and are checked against the full set.
// The oracle stores only one number for each solution in that set, however many lines it hears.
#pragma once

#include <string>
#include <vector>

#include "oracles/oracle.hpp"
#include "oracles/river/puzzle.hpp"

namespace oracles::river {

class TallyOracle : public Oracle {
 public:
  std::string drawing() const override { return drawing_; }
  std::string scene() const override;
  double workload() const override;

 protected:
  // `solutions` are those that must be given, sorted.
  TallyOracle(const Puzzle& puzzle, std::vector<Crossing> solutions);

  // Records a crossing as given. Rejects it if it is no solution or, unless `may_repeat`, was given before.
  void record_solution(const Crossing& crossing, bool may_repeat);

  // The stream has ended: accepts it if it was complete.
  void conclude();

  const Puzzle& puzzle() const { return puzzle_; }
  std::size_t heard() const { return heard_; }
  std::size_t distinct() const { return distinct_; }
  bool complete() const { return distinct_ == solutions_.size(); }

 private:
  Puzzle puzzle_;
  std::vector<Crossing> solutions_;
  std::vector<std::size_t> given_as_;  // each solution's place in the stream, from 1; 0 if not yet given
  std::size_t heard_ = 0;
  std::size_t distinct_ = 0;
  std::string drawing_;
  std::string fault_;  // as the scene has it
};

}  // namespace oracles::river
