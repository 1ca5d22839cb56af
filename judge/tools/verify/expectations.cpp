#include "judge/tools/verify/expectations.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"

namespace judge {
namespace {

// The format knows only AC, WA, TLE and RTE, and other judges file these two under those. A judge that lets
// endless output go on calls it TLE.
bool is_among(Verdict got, const Verdicts& expected) {
  using enum Verdict;
  return std::ranges::any_of(expected, [&](Verdict one) {
    return got == one || (got == MLE && one == RTE) ||
           (got == OLE && (one == RTE || one == WA || one == TLE));
  });
}

std::string listed(const Verdicts& verdicts) {
  Words codes;
  for (const Verdict verdict : verdicts) codes.emplace_back(verdict_code(verdict));
  return join(codes, " or ");
}

// An author must suspect the pack as much as the example.
std::string for_author(const Pack& pack, const TestResult& test) {
  if (test.verdict == Verdict::JE && !test.judge_message.empty())
    return fmt::format("{}\n{}", test.message, trim(test.judge_message));
  const bool own_interactor = std::holds_alternative<Interactor>(pack.checking);
  return test.message +
         (test.reason == JudgeReason::idle && own_interactor ? " Or the interactor does not flush." : "");
}

std::string described(const Pack& pack, const Result& result) {
  const auto test = std::ranges::find(result.tests, result.failed_test, &TestResult::name);
  if (test == result.tests.end()) return fmt::format("{}: {}", verdict_code(result.verdict), result.message);
  return fmt::format("{} on {}: {}", verdict_code(result.verdict), test->name, for_author(pack, *test));
}

void check_score(const Requirement& rule, const Result& result, Words& mismatches) {
  const auto check = [&](const std::string& name, double score) {
    if (score >= rule.score->least - 1e-6 && score <= rule.score->most + 1e-6) return;
    const std::string least = format_number(rule.score->least);
    const std::string most = format_number(rule.score->most);
    mismatches.push_back(fmt::format("{} is {}, but should be {}", name, format_number(score),
                                     least == most ? least : least + " to " + most));
  };
  if (rule.tests.empty() || rule.tests == "secret") return check("the score", result.score.value_or(0));
  for (const GroupResult& group : result.groups) {
    if (glob_covers(rule.tests, group.path)) check("the score of " + group.path, group.score);
  }
}

void check_requirement(const Pack& pack, const Requirement& rule, const Result& result, Words& mismatches) {
  std::vector<const TestResult*> tests;
  for (const TestResult& test : result.tests) {
    if (glob_covers(rule.tests, test.name)) tests.push_back(&test);
  }
  const std::string where = rule.tests.empty() ? "" : " of " + rule.tests;
  const auto stray =
      std::ranges::find_if(tests, [&](auto* test) { return !is_among(test->verdict, rule.permitted); });
  if (!rule.permitted.empty() && stray != tests.end()) {
    mismatches.push_back(fmt::format("every test{} should be {}, but {} is {}: {}", where,
                                     listed(rule.permitted), (*stray)->name, verdict_code((*stray)->verdict),
                                     for_author(pack, **stray)));
  }
  if (!rule.required.empty() &&
      std::ranges::none_of(tests, [&](auto* test) { return is_among(test->verdict, rule.required); })) {
    mismatches.push_back(fmt::format("some test{} should be {}, but none is", where, listed(rule.required)));
  }
  const auto says_it = [&](auto* test) {
    return (test->judge_message + test->message).find(rule.message) != std::string::npos;
  };
  if (!rule.message.empty() && std::ranges::none_of(tests, says_it)) {
    mismatches.push_back(fmt::format("no message of the validator's holds {}", quote(rule.message)));
  }
  if (rule.score) check_score(rule, result, mismatches);
}

void check_grades(const Example& example, const Result& result, Words& mismatches) {
  auto expected = example.grades.begin();
  for (const GroupResult& group : result.groups) {
    if (!group.path.starts_with("secret/") || expected == example.grades.end()) continue;
    if (const Verdict wanted = *expected++; !is_among(group.verdict, {wanted})) {
      mismatches.push_back(fmt::format("{} should be {}, but is {}", group.path, verdict_code(wanted),
                                       verdict_code(group.verdict)));
    }
  }
}

}  // namespace

bool expects_anything(const Example& example) {
  return !example.verdicts.empty() || !example.grades.empty() ||
         std::ranges::any_of(example.requirements, [](const Requirement& rule) {
           return !rule.permitted.empty() || !rule.required.empty() || !rule.message.empty() || rule.score;
         });
}

bool needs_every_test(const Example& example) {
  return std::ranges::any_of(example.requirements, [](const Requirement& rule) {
    return rule.permitted.size() > 1 || !rule.required.empty() || !rule.message.empty() ||
           !rule.tests.empty();
  });
}

Words mismatches_of(const Pack& pack, const Example& example, const Result& result) {
  if (result.verdict == Verdict::JE) return {described(pack, result)};
  // Outside the legacy format, a program that earns part of the score has the verdict of the test that it
  // fails.
  const bool part_earned = example.partial && !pack.scoring.is_legacy() && result.score > 0;
  if (!example.verdicts.empty() && !is_among(result.verdict, example.verdicts) && !part_earned) {
    return {fmt::format("should be {}, but is {}", listed(example.verdicts), described(pack, result))};
  }
  if (result.tests.empty())
    return example.verdicts.empty() && expects_anything(example) ? Words{described(pack, result)} : Words();
  Words mismatches;
  if (example.partial && !pack.scoring.lower_is_better && result.max_score &&
      result.score >= result.max_score) {
    mismatches.emplace_back("should earn part of the score, but earns all of it");
  }
  for (const Requirement& rule : example.requirements) check_requirement(pack, rule, result, mismatches);
  if (pack.scoring.is_legacy() && !mismatches.empty() && mismatches.back().starts_with("the score is")) {
    mismatches.back() += ". Each test earns accept_score, samples too; DOMjudge gives it once for a group";
  }
  check_grades(example, result, mismatches);
  return mismatches;
}

}  // namespace judge
