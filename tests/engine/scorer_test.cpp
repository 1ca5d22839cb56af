// Each format's own rules, one step at a time.
#include "judge/engine/score/scorer.hpp"

#include "judge/model/error.hpp"
#include "tests/model/fixtures.hpp"

namespace judge::engine {
namespace {

using fixtures::refusal;
using testing::HasSubstr;

TEST(LegacyScorer, TheDefaultGraderFollowsItsFlags) {
  using enum model::Verdict;
  const std::vector<Subscore> members{{AC, 6}, {WA, 1}, {RTE, 2}, {TLE, 3}};
  for (const auto& [flags, verdict, score] :
       std::vector<std::tuple<Words, model::Verdict, double>>{{{}, RTE, 12},
                                                              {{"worst_error", "sum"}, RTE, 12},
                                                              {{"first_error", "avg"}, WA, 3},
                                                              {{"always_accept", "min"}, AC, 1},
                                                              {{"accept_if_any_accepted", "max"}, AC, 6},
                                                              {{"always_accept", "first_error"}, WA, 12},
                                                              {{"first_error", "no_errors"}, RTE, 12},
                                                              {{"worst_error", "always_accept"}, AC, 12},
                                                              {{"max", "min"}, RTE, 1}}) {
    const Subscore folded = legacy_scorer({})->fold({.legacy = {.flags = flags}}, members, false);
    EXPECT_EQ(folded.verdict, verdict) << testing::PrintToString(flags);
    EXPECT_EQ(folded.score, score) << testing::PrintToString(flags);
  }
  const model::TestNode lenient{.legacy = {.flags = {"accept_if_any_accepted"}}};
  EXPECT_EQ(legacy_scorer({})->fold(lenient, {{WA}, {TLE}}, false).verdict, TLE);
}

TEST(LegacyScorer, ThePacksOwnGraderGetsTheMembersAndFlags) {
  const auto scorer = legacy_scorer([](const std::vector<Subscore>& members, const Words& flags) {
    return Subscore{model::Verdict::WA, members.at(1).score * std::stod(flags.at(0))};
  });
  const Subscore folded =
      scorer->fold({.legacy = {.custom = true, .flags = {"3"}}}, {{}, {.score = 7}}, false);
  EXPECT_EQ(folded.verdict, model::Verdict::WA);
  EXPECT_EQ(folded.score, 21);
}

TEST(LegacyScorer, ATestEarnsWhatItsValidatorOrElseItsGroupSays) {
  const model::TestNode group{.legacy = {.accept_score = 8, .reject_score = -1}};
  const auto scorer = legacy_scorer({});
  EXPECT_EQ(scorer->test_score(group, {}, {}), 8);
  EXPECT_EQ(scorer->test_score(group, {}, {.verdict = model::Verdict::WA}), -1);
  EXPECT_EQ(scorer->test_score(group, {}, {.score = 30}), 30);
}

TEST(LegacyScorer, ReadsAnyFiniteScore) {
  const auto read = [](const ScoreFiles& files) { return legacy_scorer({})->read_score({}, files).score; };
  EXPECT_EQ(read({.accepted = true, .score = "-2.5"}), -2.5);
  EXPECT_FALSE(read({.accepted = true}));
  EXPECT_FALSE(read({.accepted = false, .required = true}));
  EXPECT_THROW(read({.accepted = true, .required = true}), model::PackError);
  for (const char* text : {"", "many", "inf", "nan", "1 2"})
    EXPECT_THROW(read({.accepted = true, .score = text}), model::PackError) << text;
}

TEST(ModernScorer, ReadsAScoreOrAMultiplierButNotOnASample) {
  const model::Pack pack;
  const auto read = [&](const char* test, const ScoreFiles& files) {
    const WrittenScore written = v2025_scorer(pack)->read_score({.name = test}, files);
    return std::pair(written.score.value_or(-1), written.marks);
  };
  EXPECT_EQ(read("secret/1", {.accepted = true}), std::pair(-1.0, 1.0));
  EXPECT_EQ(read("secret/1", {.accepted = true, .score = "12"}), std::pair(12.0, 1.0));
  EXPECT_EQ(read("secret/1", {.accepted = true, .multiplier = "0.25"}), std::pair(-1.0, 0.25));
  EXPECT_EQ(read("sample/1", {.accepted = true, .multiplier = "0.25"}), std::pair(-1.0, 1.0));
}

TEST(ModernScorer, RefusesScoreFilesThatBreakTheRules) {
  const model::Pack pack;
  const auto error = [&](const ScoreFiles& files) {
    return refusal<model::PackError>([&] { v2025_scorer(pack)->read_score({.name = "secret/1"}, files); });
  };
  EXPECT_THAT(error({.accepted = true, .score = "1", .multiplier = "1"}), HasSubstr("both"));
  EXPECT_THAT(error({.accepted = false, .score = "0"}), HasSubstr("rejected"));
  EXPECT_THAT(error({.accepted = true, .required = true}), HasSubstr("no score.txt"));
  EXPECT_THAT(error({.accepted = true, .score = "-1"}), HasSubstr("no valid score"));
  for (const char* text : {"1.01", "-0.01", "half", "nan"})
    EXPECT_THAT(error({.accepted = true, .multiplier = text}), HasSubstr(text));
}

TEST(ModernScorer, ATestsScoreMustFitItsGroup) {
  using enum model::Aggregation;
  const model::Pack pack{.scoring = {.points = model::Scoring::Points::by_test}, .tests = {{}, {}}};
  const auto score = [&](model::Aggregation aggregation, std::optional<double> most,
                         const model::TestResult& test) {
    const model::TestNode group{.path = "secret",
                                .members = {{.test = 0}, {.test = 1}},
                                .max_score = most,
                                .aggregation = aggregation};
    return v2025_scorer(pack)->test_score(group, group.members[0], test);
  };
  EXPECT_EQ(score(sum, 40, {.marks = 0.5}), 10);
  EXPECT_EQ(score(min, 40, {.marks = 0.5}), 20);
  EXPECT_EQ(score(sum, 40, {.score = 20}), 20);
  EXPECT_EQ(score(sum, {}, {.score = 999}), 999);
  EXPECT_EQ(score(sum, {}, {.verdict = model::Verdict::WA}), 0);
  EXPECT_THROW(score(sum, 40, {.score = 21}), model::PackError);
  EXPECT_THROW(score(sum, {}, {}), model::PackError);
  EXPECT_THROW(score(pass_fail, 40, {.marks = 0.5}), model::PackError);
}

}  // namespace
}  // namespace judge::engine
