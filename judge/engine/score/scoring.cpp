#include "judge/engine/score/scoring.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "judge/base/error.hpp"
#include "judge/model/error.hpp"

namespace judge {
namespace {

constexpr double kPassFailScore = 100;

// Sums of thirds should come to 100, not to 99.99999999999999.
double tidy(double score) { return std::round(score * 1e9) / 1e9; }

bool has_flag(const Words& flags, const char* flag) { return std::ranges::count(flags, flag) > 0; }

bool is_sample(const TestNode& node) { return node.path == "sample" || node.path.starts_with("sample/"); }

// In a pass-fail problem, only the secret data as a whole is worth anything.
std::optional<double> worth(const Pack& pack, const TestNode& group) {
  if (!pack.scoring) return group.path.empty() || group.path == "secret" ? kPassFailScore : 0;
  if (pack.legacy_groups) return group.max_score;
  if (is_sample(group)) return 0;
  return group.path.empty() ? worth(pack, group.members.back()) : group.max_score;
}

Verdict default_grader_verdict(const Words& flags, const std::vector<Grade>& grades) {
  using enum Verdict;
  const auto any = [&](Verdict verdict) { return std::ranges::count(grades, verdict, &Grade::verdict) > 0; };
  if (has_flag(flags, "always_accept") || (has_flag(flags, "accept_if_any_accepted") && any(AC))) return AC;
  const auto first = std::ranges::find_if(grades, [](const Grade& grade) { return grade.verdict != AC; });
  if (first == grades.end()) return AC;
  constexpr std::array worst_first{RTE, MLE, TLE, OLE, WA};
  return has_flag(flags, "first_error") ? first->verdict : *std::ranges::find_if(worst_first, any);
}

class Walk {
 public:
  Walk(const Pack& pack, const Scoring& scoring, Result& result)
      : pack_(pack), scoring_(scoring), result_(result) {}

  // `skipped` is the verdict that keeps the group from being scored, if any does.
  Grade visit(const TestNode& group, std::optional<Verdict> skipped) {
    for (const std::string& required : group.require_pass) {
      if (failed_groups_.contains(required) && !skipped) skipped = failed_groups_.at(required);
    }
    const std::size_t row = result_.groups.size();
    const auto is_test = [](const TestNode& member) { return member.test.has_value(); };
    const std::size_t tests = std::ranges::count_if(group.members, is_test);
    if (tests > 0)
      result_.groups.push_back({group_name(group.path), group.path, {}, 0, worth(pack_, group), 0, tests});

    std::vector<Grade> grades;
    std::optional<Verdict> settled = skipped;
    for (const TestNode& member : group.members) {
      if (fatal_) settled = fatal_;
      if (member.test && (fatal_ || (settled && !scoring_.run_all))) continue;
      const Grade grade = member.test ? run(group, member, row) : visit(member, settled);
      if (settled) continue;
      if (!ignores(group, member)) grades.push_back(grade);
      if (grade.verdict != Verdict::AC && stops_at(group, member)) settled = grade.verdict;
    }
    Grade grade = skipped || fatal_ ? Grade{skipped ? *skipped : *fatal_} : fold(group, grades, settled);
    if (!pack_.scoring) grade.score = grade.verdict == Verdict::AC ? *worth(pack_, group) : 0;
    if (grade.verdict != Verdict::AC) failed_groups_[group.path] = grade.verdict;
    if (tests > 0)
      std::tie(result_.groups[row].verdict, result_.groups[row].score) =
          std::pair(grade.verdict, tidy(grade.score));
    return grade;
  }

 private:
  bool ignores(const TestNode& group, const TestNode& member) const {
    return pack_.legacy_groups && !group.legacy.custom && has_flag(group.legacy.flags, "ignore_sample") &&
           member.path == "sample" && group.members.size() > 1;
  }

  bool stops_at(const TestNode& group, const TestNode& member) const {
    if (pack_.legacy_groups) return group.legacy.stop_at_failure && !ignores(group, member);
    if (!pack_.scoring || is_sample(group)) return true;
    // A failed group may still have points, which the least of several depends on.
    return !group.path.empty() && (group.aggregation == Aggregation::pass_fail ||
                                   (group.aggregation == Aggregation::min && member.test) || is_gate(member));
  }

  // A static validation that has no points of its own decides for its whole group.
  bool is_gate(const TestNode& member) const {
    return member.test && pack_.tests[*member.test].is_static && !member.max_score;
  }

  std::optional<double> test_worth(const TestNode& group, const TestNode& test) const {
    if (is_gate(test)) return group.aggregation == Aggregation::min ? group.max_score.value_or(HUGE_VAL) : 0;
    if (test.max_score || !group.max_score || group.aggregation != Aggregation::sum)
      return test.max_score ? test.max_score : group.max_score;
    double shared = *group.max_score;
    double sharers = 0;
    for (const TestNode& member : group.members) {
      shared -= member.max_score.value_or(0);
      if (!member.max_score && !is_gate(member)) ++sharers;
    }
    return shared / sharers;
  }

  double test_score(const TestNode& group, const TestNode& node, const TestResult& test) const {
    const bool accepted = test.verdict == Verdict::AC;
    if (pack_.legacy_groups)
      return test.score.value_or(accepted ? group.legacy.accept_score * test.marks
                                          : group.legacy.reject_score);
    if (!accepted || !pack_.scoring || is_sample(group)) return 0;
    const std::optional<double> most = test_worth(group, node);
    const auto fail = [&](const char* complaint) {
      throw PackError(fmt::format("On {} the pack's validator {}.", test.name, complaint));
    };
    if (group.aggregation == Aggregation::pass_fail && pack_.oracle.empty() &&
        (test.score || test.marks != 1)) {
      fail("wrote a score, but the group is pass-fail; set score_aggregation in its test_group.yaml");
    }
    if (!most && !test.score) fail("wrote no score.txt, which an unbounded group needs");
    if (most && test.score > *most + 1e-9) fail("wrote a score above the test's maximum");
    return test.score ? *test.score : *most * test.marks;
  }

  Grade run(const TestNode& group, const TestNode& node, std::size_t row) {
    const TestResult& test = result_.tests.emplace_back(scoring_.run(*node.test));
    ++result_.groups[row].ran;
    if (test.verdict == Verdict::AC) ++result_.groups[row].passed;
    if (test.verdict == Verdict::JE || test.verdict == Verdict::RV) fatal_ = test.verdict;
    return {test.verdict, test_score(group, node, test)};
  }

  Grade fold(const TestNode& group, const std::vector<Grade>& grades, std::optional<Verdict> settled) const {
    if (pack_.legacy_groups && group.legacy.custom) return scoring_.custom_grader(grades, group.legacy.flags);
    std::vector<double> scores;
    std::ranges::transform(grades, std::back_inserter(scores), &Grade::score);
    if (pack_.legacy_groups)
      return {default_grader_verdict(group.legacy.flags, grades), fold_scores(group.legacy.flags, scores)};
    const Verdict verdict = default_grader_verdict({"first_error"}, grades);
    if (settled || is_sample(group)) return {verdict, 0};
    if (group.path.empty()) return {verdict, fold_scores({"sum"}, scores)};
    if (group.aggregation == Aggregation::pass_fail) return {verdict, group.max_score.value_or(0)};
    return {verdict, fold_scores({group.aggregation == Aggregation::min ? "min" : "sum"}, scores)};
  }

  const Pack& pack_;
  const Scoring& scoring_;
  Result& result_;
  std::map<std::string, Verdict> failed_groups_;
  std::optional<Verdict> fatal_;  // a judge error or a violation, after which nothing more is run
};

// Nothing is earned beside a judge error or a violation, not even by the groups before it.
void set_scores(const Pack& pack, Result& result, double score) {
  result.max_score = worth(pack, pack.data);
  if (result.max_score) result.max_score = tidy(*result.max_score);
  result.score = tidy(score);
  if (result.verdict == Verdict::JE) result.score.reset();
  if (result.verdict != Verdict::JE && result.verdict != Verdict::RV) return;
  for (GroupResult& group : result.groups)
    std::tie(group.verdict, group.score) = std::pair(result.verdict, 0);
}

void explain(const Pack& pack, Result& result) {
  const auto& tests = result.tests;
  const bool samples_count =
      !has_flag(pack.data.legacy.flags, "ignore_sample") || pack.data.members.size() == 1;
  const TestResult* cause = nullptr;  // the first failure, or the test that kept the least of its marks
  for (const TestResult& test : tests) {
    if (!samples_count && test.name.starts_with("sample/") && result.verdict != Verdict::JE) continue;
    if (test.verdict != result.verdict) continue;
    if (test.verdict == Verdict::AC ? test.marks < (cause != nullptr ? cause->marks : 1) : cause == nullptr)
      cause = &test;
  }
  if (cause != nullptr && result.verdict == Verdict::AC) {
    result.reason = cause->reason;
    result.message = fmt::format("{} lost marks. {}", cause->name, cause->message);
  } else if (cause != nullptr) {
    result.reason = cause->reason;
    result.message = cause->message;
    result.failed_test = cause->name;
  } else if (result.verdict != Verdict::AC) {
    result.reason = "grader";
    result.message = "The pack's grader gave this verdict.";
  } else {
    const std::size_t passed = std::ranges::count(tests, Verdict::AC, &TestResult::verdict);
    result.message = fmt::format("Passed {} of {} tests.", passed, pack.tests.size());
  }
}

}  // namespace

void score_tests(const Pack& pack, const Scoring& scoring, Result& result) {
  const Grade grade = Walk(pack, scoring, result).visit(pack.data, std::nullopt);
  result.verdict = grade.verdict;
  set_scores(pack, result, grade.score);
  explain(pack, result);
  std::set<std::string> raised;
  for (const TestResult& test : result.tests) {
    for (Flag flag : test.flags) {
      flag.test = test.name;
      if (raised.insert(flag.rule).second) result.flags.push_back(std::move(flag));
    }
  }
}

void score_nothing(const Pack& pack, Result& result) {
  Walk(pack, {}, result).visit(pack.data, result.verdict);
  set_scores(pack, result, 0);
}

Result unreadable_submission(const Pack& pack, std::string cause) {
  Result result{.problem = pack.name,
                .verdict = Verdict::CE,
                .reason = std::string(kUnreadable),
                .message = std::move(cause)};
  score_nothing(pack, result);
  return result;
}

}  // namespace judge
