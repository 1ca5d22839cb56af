// One format's rules for scores. scoring.cpp walks the groups, and asks a Scorer at each step.
#pragma once

#include "judge/base/aliases.hpp"
#include "judge/model/pack/pack.hpp"
#include "judge/model/result/verdict.hpp"

namespace judge::engine {

// The verdict and score of a test or a group.
struct Subscore {
  model::Verdict verdict = model::Verdict::AC;
  double score = 0;
  bool counts = true;  // copied from TestNode::counts
};

// Runs a legacy pack's own grader on one group.
using CustomGrader = std::function<Subscore(const std::vector<Subscore>& members, const Words& flags)>;

// What a validator left in its feedback folder.
struct ScoreFiles {
  bool accepted = false;
  std::optional<std::string> score;
  std::optional<std::string> multiplier;
  bool required = false;  // the pack says that an accepted output gets a score
};

// What those files mean for a test's result.
struct WrittenScore {
  std::optional<double> score;
  double marks = 1;
};

class Scorer {
 public:
  virtual ~Scorer() = default;

  // The most that the group can earn in a problem with points; none if that is unbounded.
  virtual std::optional<double> worth(const model::TestNode& group) const = 0;
  // Whether the group's verdict and score leave this member out.
  virtual bool ignores(const model::TestNode& group, const model::TestNode& member) const = 0;
  // Whether this member's failure settles the group, so that the members after it need not run.
  virtual bool stops_at(const model::TestNode& group, const model::TestNode& member) const = 0;
  // Throws PackError where a validator's score breaks the format's rules.
  virtual double test_score(const model::TestNode& group, const model::TestNode& node,
                            const model::TestResult& test) const = 0;
  // Combines the members' subscores into the group's. `members` leaves out the ignored ones, and ends at the
  // one that `stopped` the group, if any did.
  virtual Subscore fold(const model::TestNode& group, const std::vector<Subscore>& members,
                        bool stopped) const = 0;
  // Throws PackError with the rest of a sentence that starts "the validator".
  virtual WrittenScore read_score(const model::TestCase& test, const ScoreFiles& files) const = 0;
};

// The pack must outlive its scorer.
std::unique_ptr<Scorer> scorer_for(const model::Pack& pack, CustomGrader grader = {});
std::unique_ptr<Scorer> legacy_scorer(CustomGrader grader);
std::unique_ptr<Scorer> v2025_scorer(const model::Pack& pack);

// For scorers: the number that a validator wrote, which must lie in that range. Throws PackError.
double written_number(const std::string& text, double least, double most);
// For scorers: throws PackError if a score is required, and none was written.
void require_written_score(const ScoreFiles& files);

}  // namespace judge::engine
