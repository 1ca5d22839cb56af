// The scores of packs as they are read from disk, whole and narrowed.
#include "judge/base/words.hpp"
#include "judge/engine/score/scoring.hpp"
#include "judge/model/pack/selection.hpp"
#include "judge/model/result/result_json.hpp"
#include "tests/model/fixtures.hpp"
#include "tests/oracles/property.hpp"

namespace judge::engine {
namespace {

using namespace fixtures;

const Words kScoredTests{"sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2", "secret/c/1"};

model::Pack legacy_pack(const std::string& top, const std::string& secret = "accept_score: 10") {
  return pack_of(
      {{"problem.yaml", "type: scoring"}, {"data/testdata.yaml", top}, {"data/secret/testdata.yaml", secret}},
      kScoredTests);
}

model::Pack modern_pack() {
  return pack_of({{"problem.yaml", kModernScoring},
                  {"data/secret/a/test_group.yaml", "max_score: 20"},
                  {"data/secret/b/test_group.yaml", "max_score: 30\nscore_aggregation: sum"},
                  {"data/secret/c/test_group.yaml", "max_score: 50\nrequire_pass: secret/a"}},
                 kScoredTests);
}

model::Result failing_on(const model::Pack& pack, const Words& wrong, bool run_all = false) {
  const auto run = [&](std::size_t index) {
    model::TestResult test{.name = pack.tests[index].name};
    if (std::ranges::count(wrong, test.name) == 0) return test;
    test.verdict = model::Verdict::WA;
    test.reason = model::JudgeReason::wrong_output;
    test.flags = {{.rule = "odd"}};
    return test;
  };
  model::Result result;
  score_tests(pack, {.run = run, .run_all = run_all}, result);
  return result;
}

// "WA 20/100 secret/b/1": the verdict, the score and the test that is blamed.
std::string outcome_of(const model::Result& result) {
  return std::string(model::verdict_code(result.verdict)) + " " +
         base::format_number(result.score.value_or(-1)) + "/" +
         base::format_number(result.max_score.value_or(-1)) + " " + result.failed_test;
}

TEST(PackScores, ALegacyGroupStopsAtAFailureUnlessToldToContinue) {
  EXPECT_EQ(outcome_of(failing_on(legacy_pack(""), {})), "AC 51/51 ");
  EXPECT_EQ(outcome_of(failing_on(legacy_pack(""), {"secret/a/2"})), "WA 11/51 secret/a/2");
  EXPECT_EQ(outcome_of(failing_on(legacy_pack("on_reject: continue"), {"secret/a/2"})),
            "WA 41/51 secret/a/2");
}

TEST(PackScores, AnIgnoredSampleNeitherScoresNorStopsNorIsBlamed) {
  const model::Pack pack = legacy_pack("grader_flags: ignore_sample");
  EXPECT_EQ(outcome_of(failing_on(legacy_pack(""), {"sample/1"})), "WA 0/51 sample/1");
  EXPECT_EQ(outcome_of(failing_on(pack, {})), "AC 50/50 ");
  EXPECT_EQ(outcome_of(failing_on(pack, {"sample/1"})), "AC 50/50 ");
  EXPECT_EQ(outcome_of(failing_on(pack, {"sample/1", "secret/c/1"})), "WA 40/50 secret/c/1");
  EXPECT_EQ(failing_on(model::select_tests(pack, {"sample"}, {}), {"sample/1"}).verdict, model::Verdict::WA);
}

TEST(PackScores, ARequiredGroupGuardsAnotherAndEarnsOnlyIfSelected) {
  const model::Pack pack = modern_pack();
  const model::Pack only_c = model::select_tests(pack, {"c"}, {});
  EXPECT_EQ(outcome_of(failing_on(pack, {"secret/a/2"})), "WA 30/100 secret/a/2");
  EXPECT_EQ(outcome_of(failing_on(only_c, {})), "AC 50/50 ");
  EXPECT_EQ(outcome_of(failing_on(only_c, {"secret/a/2"})), "WA 0/50 secret/a/2");
}

TEST(PackScores, ARequiredFolderGuardsAGroupHoweverItIsWritten) {
  for (const std::string written : {"secret/a/", "./secret/a", "secret//a", "secret/a/deep", "secret"}) {
    const model::Pack pack =
        pack_of({{"problem.yaml", kModernScoring},
                 {"data/secret/a/test_group.yaml", "max_score: 30"},
                 {"data/secret/b/test_group.yaml", "max_score: 70\nrequire_pass: " + written}},
                {"secret/a/1", "secret/a/deep/1", "secret/b/1"});
    EXPECT_EQ(outcome_of(failing_on(pack, {})), "AC 100/100 ") << written;
    EXPECT_EQ(outcome_of(failing_on(pack, {"secret/a/deep/1"})), "WA 0/100 secret/a/deep/1") << written;
  }
}

TEST(PackScores, AWarningThatBearsOnScoresIsFlaggedOnceEvenWhenScoredAgain) {
  const model::Pack pack = pack_of({{"problem.yaml", "type: scoring\ngrading: {objective: min}"}});
  const auto again = rescore(pack, failing_on(pack, {}));
  ASSERT_TRUE(again);
  ASSERT_EQ(again->flags.size(), 1);
  EXPECT_EQ(again->flags[0].rule, "pack_warning");
  EXPECT_THAT(again->flags[0].message, testing::HasSubstr("objective: min"));
}

TEST(PackScores, TheMostPoints) {
  const Files validated{{"problem.yaml", "type: scoring\nvalidation: custom score"},
                        {"output_validators/a.py", ""}};
  Files ranged = validated;
  ranged["data/testdata.yaml"] = "range: 0 70";
  EXPECT_EQ(most_points(pack_of({}, kScoredTests)), 100);
  EXPECT_EQ(most_points(legacy_pack("", "accept_score: 10\ngrader_flags: min")), 11);
  EXPECT_EQ(most_points(pack_of(ranged)), 70);
  EXPECT_FALSE(most_points(pack_of(validated)));
  EXPECT_EQ(most_points(modern_pack()), 100);
  EXPECT_EQ(most_points(model::select_tests(modern_pack(), {"sample"}, {})), 0);
  EXPECT_FALSE(most_points(
      pack_of({{"problem.yaml", kModernScoring}, {"data/secret/test_group.yaml", "max_score: unbounded"}})));
}

TEST(Rescore, GivesWhatJudgingTheSelectionWould) {
  const std::vector packs{modern_pack(), legacy_pack("grader_flags: ignore_sample"),
                          pack_of({}, kScoredTests)};
  EXPECT_TRUE(oracles::check_seeded([&] {
    const model::Pack& whole = packs[*rc::gen::inRange<std::size_t>(0, packs.size())];
    const auto wrong = *rc::gen::container<Words>(2, rc::gen::elementOf(kScoredTests));
    const auto groups = *rc::gen::container<Words>(2, rc::gen::elementOf(Words{"sample", "a", "b", "c"}));
    const model::Pack selection = model::select_tests(whole, groups, {});
    const auto rescored = rescore(selection, failing_on(whole, wrong, true));
    RC_ASSERT(rescored.has_value());
    RC_ASSERT(base::to_json_text(model::to_json(*rescored)) ==
              base::to_json_text(model::to_json(failing_on(selection, wrong))));
  }));
}

TEST(Rescore, GivesNothingIfItTakesATestThatWasNotRunOrThePacksGrader) {
  const model::Pack pack = legacy_pack("");
  model::Pack selection = model::select_tests(pack, {"b"}, {});
  EXPECT_FALSE(rescore(selection, failing_on(pack, {"secret/a/1"})));
  EXPECT_TRUE(rescore(selection, failing_on(pack, {})));
  selection.data.legacy.custom = true;
  EXPECT_FALSE(rescore(selection, failing_on(pack, {})));
}

TEST(Rescore, AResultWithoutTestsKeepsItsVerdict) {
  const model::Pack pack = modern_pack();
  const auto result = rescore(model::select_tests(pack, {"b"}, {}), unreadable_submission(pack, "Empty."));
  ASSERT_TRUE(result);
  EXPECT_EQ(outcome_of(*result), "CE 0/30 ");
  EXPECT_EQ(result->message, "Empty.");
  EXPECT_EQ(result->groups.size(), 1);
}

}  // namespace
}  // namespace judge::engine
