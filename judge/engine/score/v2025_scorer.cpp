// The 2025-09 format's rules: each group has a maximum score, and is scored as the sum of its members, as
// their minimum, or as pass-fail.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/engine/score/scorer.hpp"
#include "judge/model/error.hpp"
#include "judge/model/pack/pack.hpp"

namespace judge::engine {
namespace {

bool is_sample(const model::TestNode& node) {
  return node.path == "sample" || node.path.starts_with("sample/");
}

class V2025Scorer final : public Scorer {
 public:
  explicit V2025Scorer(const model::Pack& pack) : pack_(pack) {}

  std::optional<double> worth(const model::TestNode& group) const override {
    if (is_sample(group)) return 0;
    return group.path.empty() ? worth(group.members.back()) : group.max_score;
  }

  bool ignores(const model::TestNode& /*group*/, const model::TestNode& /*member*/) const override {
    return false;
  }

  // A `min` group goes on after one of its subgroups fails, because that subgroup may still have points.
  bool stops_at(const model::TestNode& group, const model::TestNode& member) const override {
    if (pack_.scoring.is_pass_fail() || is_sample(group)) return true;
    return !group.path.empty() &&
           (group.aggregation == model::Aggregation::pass_fail ||
            (group.aggregation == model::Aggregation::min && member.test) || is_gate(member));
  }

  double test_score(const model::TestNode& group, const model::TestNode& node,
                    const model::TestResult& test) const override {
    if (test.verdict != model::Verdict::AC || pack_.scoring.is_pass_fail() || is_sample(group) ||
        !node.counts)
      return 0;
    const std::optional<double> most = test_worth(group, node);
    const auto fail = [&](const char* complaint) {
      throw model::PackError(fmt::format("On {} the pack's validator {}.", test.name, complaint));
    };
    if (group.aggregation == model::Aggregation::pass_fail && model::oracle_of(pack_.checking) == nullptr &&
        (test.score || test.marks != 1)) {
      fail("wrote a score, but the group is pass-fail; set score_aggregation in its test_group.yaml");
    }
    if (!most && !test.score) fail("wrote no score.txt, which an unbounded group needs");
    if (most && test.score > *most + 1e-9) fail("wrote a score above the test's maximum");
    return test.score ? *test.score : *most * test.marks;
  }

  Subscore fold(const model::TestNode& group, const std::vector<Subscore>& members,
                bool stopped) const override {
    const auto failed =
        std::ranges::find_if(members, [](const Subscore& one) { return one.verdict != model::Verdict::AC; });
    const model::Verdict verdict = failed != members.end() ? failed->verdict : model::Verdict::AC;
    if (stopped || is_sample(group)) return {verdict, 0};
    const model::Aggregation aggregation = group.path.empty() ? model::Aggregation::sum : group.aggregation;
    if (aggregation == model::Aggregation::pass_fail) return {verdict, group.max_score.value_or(0)};
    std::vector<double> scores;
    for (const Subscore& member : members) {
      if (member.counts) scores.push_back(member.score);
    }
    return {verdict, model::fold_scores({aggregation == model::Aggregation::min ? "min" : "sum"}, scores)};
  }

  WrittenScore read_score(const model::TestCase& test, const ScoreFiles& files) const override {
    if (test.is_sample()) return {};
    if (!files.score && !files.multiplier) {
      require_written_score(files);
      return {};
    }
    if (files.score && files.multiplier)
      throw model::PackError("wrote both score.txt and score_multiplier.txt");
    if (!files.accepted) throw model::PackError("wrote a score for an output that it rejected");
    if (files.score) return {written_number(*files.score, 0, HUGE_VAL)};
    return {.marks = written_number(*files.multiplier, 0, 1)};
  }

 private:
  // A static validation that has no points of its own is a gate: if it fails, its whole group fails.
  bool is_gate(const model::TestNode& member) const {
    return member.test && pack_.tests[*member.test].is_static && !member.max_score;
  }

  std::optional<double> test_worth(const model::TestNode& group, const model::TestNode& test) const {
    if (is_gate(test))
      return group.aggregation == model::Aggregation::min ? group.max_score.value_or(HUGE_VAL) : 0;
    if (test.max_score || !group.max_score || group.aggregation != model::Aggregation::sum)
      return test.max_score ? test.max_score : group.max_score;
    double shared = *group.max_score;
    double sharers = 0;
    for (const model::TestNode& member : group.members) {
      if (!member.counts) continue;
      shared -= member.max_score.value_or(0);
      if (!member.max_score && !is_gate(member)) ++sharers;
    }
    return shared / sharers;
  }

  const model::Pack& pack_;
};

}  // namespace

std::unique_ptr<Scorer> v2025_scorer(const model::Pack& pack) { return std::make_unique<V2025Scorer>(pack); }

}  // namespace judge::engine
