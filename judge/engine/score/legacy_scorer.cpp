// The legacy format's rules: a grader, the default one or the pack's own, combines each group's results.
#include <algorithm>
#include <array>
#include <cmath>

#include "judge/base/aliases.hpp"
#include "judge/engine/score/scorer.hpp"
#include "judge/model/result/verdict.hpp"

namespace judge::engine {
namespace {

bool has_flag(const Words& flags, const char* flag) { return std::ranges::count(flags, flag) > 0; }

// Of several verdict modes the last is used.
std::string verdict_mode(const Words& flags) {
  const Words modes{"worst_error", "no_errors", "first_error", "always_accept"};
  const auto last = std::find_first_of(flags.rbegin(), flags.rend(), modes.begin(), modes.end());
  return last != flags.rend() ? *last : modes.front();
}

model::Verdict default_grader_verdict(const Words& flags, const std::vector<Subscore>& subscores) {
  const std::string mode = verdict_mode(flags);
  using enum model::Verdict;
  const auto any = [&](model::Verdict verdict) {
    return std::ranges::count(subscores, verdict, &Subscore::verdict) > 0;
  };
  if (mode == "always_accept" || (has_flag(flags, "accept_if_any_accepted") && any(AC))) return AC;
  const auto first =
      std::ranges::find_if(subscores, [](const Subscore& subscore) { return subscore.verdict != AC; });
  if (first == subscores.end()) return AC;
  constexpr std::array worst_first{RTE, MLE, TLE, OLE, WA};
  return mode == "first_error" ? first->verdict : *std::ranges::find_if(worst_first, any);
}

class LegacyScorer final : public Scorer {
 public:
  explicit LegacyScorer(CustomGrader grader) : grader_(std::move(grader)) {}

  std::optional<double> worth(const model::TestNode& group) const override { return group.max_score; }

  bool ignores(const model::TestNode& group, const model::TestNode& member) const override {
    return !group.legacy.custom && has_flag(group.legacy.flags, "ignore_sample") && member.path == "sample" &&
           group.members.size() > 1;
  }

  bool stops_at(const model::TestNode& group, const model::TestNode& member) const override {
    return group.legacy.stop_at_failure && !ignores(group, member);
  }

  double test_score(const model::TestNode& group, const model::TestNode& /*node*/,
                    const model::TestResult& test) const override {
    return test.score.value_or(test.verdict == model::Verdict::AC ? group.legacy.accept_score * test.marks
                                                                  : group.legacy.reject_score);
  }

  Subscore fold(const model::TestNode& group, const std::vector<Subscore>& members,
                bool /*stopped*/) const override {
    if (group.legacy.custom) return grader_(members, group.legacy.flags);
    std::vector<double> scores(members.size());
    std::ranges::transform(members, scores.begin(), &Subscore::score);
    return {default_grader_verdict(group.legacy.flags, members),
            model::fold_scores(group.legacy.flags, scores)};
  }

  WrittenScore read_score(const model::TestCase& /*test*/, const ScoreFiles& files) const override {
    if (files.score) return {written_number(*files.score, -HUGE_VAL, HUGE_VAL)};
    require_written_score(files);
    return {};
  }

 private:
  CustomGrader grader_;
};

}  // namespace

std::unique_ptr<Scorer> legacy_scorer(CustomGrader grader) {
  return std::make_unique<LegacyScorer>(std::move(grader));
}

}  // namespace judge::engine
