#include "judge/model/pack/examples.hpp"

#include "judge/base/words.hpp"
#include "judge/model/error.hpp"
#include "tests/model/fixtures.hpp"

namespace judge::model {
namespace {

using namespace fixtures;

std::string codes_after(const std::string& label, const Verdicts& verdicts) {
  std::string text = verdicts.empty() ? "" : " " + label;
  for (const Verdict verdict : verdicts) text.append(" ").append(verdict_code(verdict));
  return text;
}

Example only_example(const std::string& problem, const std::string& folder, const std::string& source = "",
                     const std::string& yaml = "") {
  return read_examples(pack_of({{"problem.yaml", problem},
                                {"submissions/" + folder + "/a.py", source},
                                {"submissions/submissions.yaml", yaml}}))
      .at(0);
}

// The verdicts that are expected overall, of each group, of all tests and of some test.
std::string expected_of(const Example& example) {
  std::string text = codes_after("overall", example.verdicts) + codes_after("groups", example.grades);
  for (const Requirement& rule : example.requirements) {
    if (!rule.tests.empty()) text += " in " + rule.tests;
    text += codes_after("all", rule.permitted) + codes_after("some", rule.required);
  }
  return std::string(base::trim(text));
}

TEST(Examples, ALegacyFolderNamesTheOverallVerdict) {
  for (const auto& [folder, expected] : Files{{"wrong_answer", "overall WA"},
                                              {"time_limit_exceeded", "overall TLE"},
                                              {"run_time_error", "overall RTE"},
                                              {"run_time_exception", "overall RTE"},
                                              {"slow_accepted", "overall AC TLE"},
                                              {"no_output", "overall WA"},
                                              {"output_limit", "overall OLE"},
                                              {"memory_limit_exceeded", "overall MLE"},
                                              {"compiler_error", "overall CE"},
                                              {"rule_violation", "overall RV"},
                                              {"other", ""}}) {
    EXPECT_EQ(expected_of(only_example("", folder)), expected) << folder;
  }
  EXPECT_TRUE(only_example("", "partially_accepted").partial);
  EXPECT_FALSE(only_example("", "accepted").partial);
}

TEST(Examples, AModernFolderSpeaksOfEveryTest) {
  for (const auto& [folder, expected] : Files{{"accepted", "all AC"},
                                              {"wrong_answer", "all WA AC some WA"},
                                              {"time_limit_exceeded", "all TLE AC some TLE"},
                                              {"run_time_error", "all RTE AC some RTE"},
                                              {"brute_force", "all TLE RTE AC some TLE RTE"},
                                              {"rejected", "some WA TLE RTE"}}) {
    EXPECT_EQ(expected_of(only_example(kModern, folder)), expected) << folder;
  }
}

TEST(Examples, OnlyThoseThatMustNotTimeOutBoundTheTimeLimit) {
  const auto bounds = [](const Example& example) {
    return std::ranges::any_of(example.requirements, &Requirement::bounds_time_limit);
  };
  EXPECT_TRUE(bounds(only_example("", "accepted")));
  EXPECT_TRUE(bounds(only_example(kModern, "wrong_answer")));
  EXPECT_FALSE(bounds(only_example(kModern, "time_limit_exceeded")));
  EXPECT_FALSE(bounds(only_example(kModern, "accepted", "", "accepted: {use_for_time_limit: false}")));
}

TEST(Examples, CommentsReplaceTheFoldersVerdictAndAddGradesAndAScore) {
  EXPECT_EQ(
      expected_of(only_example("", "accepted", "# @EXPECTED_RESULTS@: WRONG-ANSWER, TIMELIMIT\ncorrect")),
      "overall WA TLE");
  EXPECT_EQ(expected_of(only_example("", "other", "# @EXPECTED_GRADES@ AC WA\n")), "groups AC WA");
  const auto score = only_example("", "other", "# @EXPECTED_SCORE@: 40").requirements.at(0).score;
  ASSERT_TRUE(score);
  EXPECT_NEAR(score->least, 40, 0.01);
  EXPECT_NEAR(score->most, 40, 0.01);
}

TEST(Examples, EveryMatchingPatternAddsItsRequirements) {
  const Example example = only_example(kModern, "accepted", "",
                                       "accepted/*.py: {language: pypy, entrypoint: a.py, score: [20, 50], "
                                       "message: odd, secret/big: {required: [TLE]}}\n"
                                       "accepted/*.c: {required: [WA]}");
  EXPECT_EQ(example.name, "accepted/a.py");
  EXPECT_EQ(example.language, "pypy");
  EXPECT_EQ(example.entry, "a.py");
  ASSERT_EQ(expected_of(example), "all AC in secret/big some TLE");
  const Requirement& rule = example.requirements.at(1);
  EXPECT_EQ(rule.message, "odd");
  ASSERT_TRUE(rule.score);
  EXPECT_EQ(std::pair(rule.score->least, rule.score->most), std::pair(20.0, 50.0));
}

TEST(Examples, PatternsThatMatchNothingAreListed) {
  const Pack pack = pack_of({{"submissions/accepted/a.py", ""},
                             {"submissions/submissions.yaml", "'*/a.py': {score: 1}\n'*/b.py': {score: 1}"}});
  EXPECT_EQ(unused_patterns(pack, read_examples(pack)), Words{"*/b.py"});
}

TEST(Examples, AMistakeNamesItsLine) {
  for (const std::string line : {"permitted: [OK]", "score: [1, 2, 3]", "score: high", "scor: 1"}) {
    EXPECT_THAT(refusal<PackError>([&] { only_example(kModern, "accepted", "", "accepted:\n  " + line); }),
                testing::HasSubstr("submissions.yaml:2:"))
        << line;
  }
}

TEST(Examples, AGlobCoversAPathOrAFolderAboveIt) {
  for (const char* glob : {"", "secret", "secret/big", "secret/big/01", "*/b*", "secret/{small,big}",
                           "{sample,secret}/{a,b{ig,ad}}/*", "secret/big{,ger}"}) {
    EXPECT_TRUE(glob_covers(glob, "secret/big/01")) << glob;
  }
  for (const char* glob :
       {"big", "secret/bi", "*/01", "secret/{small,bad}", "secret/big/01/*", "secret/{big"})
    EXPECT_FALSE(glob_covers(glob, "secret/big/01")) << glob;
}

}  // namespace
}  // namespace judge::model
