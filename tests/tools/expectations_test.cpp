#include "judge/tools/verify/expectations.hpp"

#include <gmock/gmock.h>

#include <algorithm>

namespace judge::tools {
namespace {

using enum model::Verdict;
using model::Example;
using model::Requirement;
using model::ScoreRange;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const model::Pack kModernPack{.scoring = {.rules = model::Scoring::Rules::v2025_09}};

model::Example requiring(const model::Requirement& rule) { return {.requirements = {rule}}; }

// Group a passes and earns 40. Group b has this verdict, and earns 60 if it passes.
model::Result ending_in(model::Verdict verdict) {
  const double last = verdict == AC ? 60 : 0;
  return {
      .verdict = verdict,
      .failed_test = verdict == AC ? "" : "secret/b/1",
      .score = 40 + last,
      .max_score = 100,
      .groups = {{"sample", "sample"}, {"a", "secret/a", AC, 40}, {"b", "secret/b", verdict, last}},
      .tests = {{.name = "sample/1"},
                {.name = "secret/a/1"},
                {.name = "secret/b/1", .verdict = verdict, .message = "Too big.", .judge_message = "Odd."}}};
}

TEST(Expectations, WhetherThereAreAnyAndWhetherTheyNeedEveryTest) {
  int row = 0;
  for (const auto& [example, anything, every_test] : std::vector<std::tuple<model::Example, bool, bool>>{
           {{}, false, false},
           {{.language = "c", .requirements = {{.bounds_time_limit = true}}}, false, false},
           {{.verdicts = {WA}}, true, false},
           {{.grades = {AC, WA}}, true, false},
           {requiring({.permitted = {AC}}), true, false},
           {requiring({.score = model::ScoreRange{1, 2}}), true, false},
           {requiring({.permitted = {AC, WA}}), true, true},
           {requiring({.required = {TLE}}), true, true},
           {requiring({.message = "Odd"}), true, true},
           {requiring({.tests = "secret/b", .permitted = {AC}}), true, true}}) {
    EXPECT_EQ(expects_anything(example), anything) << "row " << row;
    EXPECT_EQ(needs_every_test(example), every_test) << "row " << row;
    ++row;
  }
}

TEST(Expectations, OnlyVerdictsThatTheFormatLacksCountAsOthers) {
  const std::map<model::Verdict, model::Verdicts> also{{MLE, {RTE}}, {OLE, {RTE, WA, TLE}}};
  const model::Verdicts all{AC, WA, TLE, MLE, OLE, RTE, CE, RV};
  for (const model::Verdict got : all) {
    for (const model::Verdict wanted : all) {
      const bool met = got == wanted || (also.contains(got) && std::ranges::count(also.at(got), wanted) > 0);
      EXPECT_EQ(mismatches_of(kModernPack, {.verdicts = {wanted}}, ending_in(got)).empty(), met)
          << model::verdict_code(got) << " for " << model::verdict_code(wanted);
    }
  }
}

TEST(Expectations, ThoseThatAreMet) {
  int row = 0;
  for (const model::Example& example :
       std::vector<model::Example>{{},
                                   {.verdicts = {TLE, WA}},
                                   {.verdicts = {AC}, .partial = true},
                                   {.grades = {AC, WA}},
                                   requiring({.permitted = {AC, WA}, .required = {WA, TLE}}),
                                   requiring({.tests = "secret/a", .permitted = {AC}}),
                                   requiring({.score = model::ScoreRange{40, 40}}),
                                   requiring({.tests = "secret/b", .score = model::ScoreRange{0, 0}}),
                                   requiring({.message = "Odd"}),
                                   requiring({.message = "big"})}) {
    EXPECT_THAT(mismatches_of(kModernPack, example, ending_in(WA)), IsEmpty()) << "row " << row;
    ++row;
  }
}

TEST(Expectations, EachThatIsNotMetGetsASentence) {
  for (const auto& [example, sentence] : std::vector<std::pair<model::Example, std::string>>{
           {{.verdicts = {AC, TLE}}, "should be AC or TLE, but is WA on secret/b/1: Too big."},
           {{.grades = {AC, TLE}}, "secret/b should be TLE, but is WA"},
           {requiring({.permitted = {AC}}), "secret/b/1 is WA"},
           {requiring({.required = {TLE}}), "some test should be TLE"},
           {requiring({.tests = "secret/a", .required = {WA}}), "some test of secret/a should be WA"},
           {requiring({.score = model::ScoreRange{41, 50}}), "is 40, but should be 41 to 50"},
           {requiring({.score = model::ScoreRange{39, 39}}), "is 40, but should be 39"},
           {requiring({.tests = "*/b", .score = model::ScoreRange{40, 40}}), "secret/b is 0"},
           {requiring({.tests = "sample", .message = "Odd"}), "\"Odd\""}}) {
    EXPECT_THAT(mismatches_of(kModernPack, example, ending_in(WA)), ElementsAre(HasSubstr(sentence)));
  }
  const model::Example doubly_wrong = requiring({.permitted = {AC}, .score = model::ScoreRange{100, 100}});
  EXPECT_EQ(mismatches_of(kModernPack, doubly_wrong, ending_in(WA)).size(), 2);
}

TEST(Expectations, APartialExampleMustEarnSomeOfTheScoreAndNotAll) {
  const model::Example partial{.verdicts = {AC}, .partial = true};
  model::Result nothing = ending_in(WA);
  nothing.score = 0;
  EXPECT_THAT(mismatches_of(kModernPack, partial, ending_in(AC)), ElementsAre(HasSubstr("earns all")));
  EXPECT_THAT(mismatches_of(kModernPack, partial, nothing), ElementsAre(HasSubstr("should be AC")));
  EXPECT_THAT(mismatches_of({}, partial, ending_in(WA)), ElementsAre(HasSubstr("should be AC")));
}

TEST(Expectations, AJudgeErrorIsAlwaysAMismatch) {
  EXPECT_THAT(mismatches_of(kModernPack, {}, ending_in(JE)), ElementsAre(HasSubstr("Odd.")));
}

TEST(Expectations, AProgramThatRanNoTestMeetsNoRequirement) {
  const model::Result failed{.verdict = CE, .message = "No main."};
  EXPECT_THAT(mismatches_of(kModernPack, requiring({.permitted = {AC}}), failed),
              ElementsAre("CE: No main."));
  EXPECT_THAT(mismatches_of(kModernPack, {.verdicts = {CE}}, failed), IsEmpty());
  EXPECT_THAT(mismatches_of(kModernPack, {}, failed), IsEmpty());
}

}  // namespace
}  // namespace judge::tools
