// What load_pack makes of data/.
#include "judge/model/error.hpp"
#include "tests/model/fixtures.hpp"

namespace judge::model {
namespace {

using namespace fixtures;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(TestData, TestsAndGroupsAreInTheOrderOfTheirNames) {
  const Pack pack = pack_of({}, {"secret/c", "secret/b/1", "secret/a-1", "secret/a", "secret/2", "secret/10",
                                 "sample/z", "secret/.hidden", "invalid_input/1"});
  EXPECT_THAT(tests_of(pack), ElementsAre("sample/z", "secret/10", "secret/2", "secret/a", "secret/a-1",
                                          "secret/b/1", "secret/c"));
  EXPECT_EQ(pack.data.members.at(1).members.at(4).members.at(0).test, 5);
  EXPECT_EQ(pack.validator_tests.at(0).name, "invalid_input/1");
}

TEST(TestData, OnlySamplesAndTestsWithFullFeedbackArePublic) {
  const Pack pack = pack_of({{"problem.yaml", kModern}, {"data/secret/2.yaml", "full_feedback: true"}},
                            {"sample/1", "secret/1", "secret/2", "secret/3"});
  std::vector<bool> secret;
  secret.reserve(pack.tests.size());
  for (const TestCase& test : pack.tests) secret.push_back(test.secret);
  EXPECT_THAT(secret, ElementsAre(false, true, false, true));
}

TEST(TestData, TheNearestSettingWins) {
  const Pack pack =
      pack_of({{"problem.yaml", kModern + "constants: {size: 7}"},
               {"data/secret/test_group.yaml", "args: [top]\noutput_validator_args: [case_sensitive]"},
               {"data/secret/a/test_group.yaml", "args: ['{{size}}']"},
               {"data/secret/a/2.yaml", "args: [own]\nhint: Think."},
               {"data/secret/a/2.files/table.txt", ""},
               {"data/secret/b/test_group.yaml", "output_validator_args: []"}},
              {"sample/1", "secret/a/1", "secret/a/2", "secret/a/3", "secret/b/1"});
  Words arguments;
  for (const TestCase& test : pack.tests)
    arguments.push_back(test.arguments.empty() ? "" : test.arguments[0]);
  ASSERT_THAT(arguments, ElementsAre("", "7", "own", "7", "top"));
  EXPECT_THAT(pack.tests[2].validator_arguments, ElementsAre("case_sensitive"));
  EXPECT_EQ(pack.tests[4].validator_arguments, Words());
  EXPECT_EQ(pack.tests[2].hint, "Think.");
  EXPECT_EQ(pack.tests[2].files, pack.root / "data/secret/a/2.files");
  EXPECT_EQ(pack.tests[3].files, "");
}

TEST(TestData, LegacyGradingIsInheritedKeyByKey) {
  const Pack pack = pack_of(
      {{"problem.yaml", "type: scoring\nvalidator_flags: case_sensitive"},
       {"data/testdata.yaml", "on_reject: continue\naccept_score: 10"},
       {"data/secret/a/testdata.yaml", "grader_flags: min\noutput_validator_flags: float_tolerance 1"},
       {"data/secret/b/testdata.yaml", "accept_score: 3"}},
      {"secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2"});
  const std::vector<TestNode>& groups = pack.data.members.at(0).members;
  EXPECT_FALSE(groups.at(1).legacy.stop_at_failure);
  EXPECT_EQ(groups[0].max_score, 10);
  EXPECT_EQ(groups[1].max_score, 6);
  EXPECT_EQ(pack.data.max_score, 16);
  EXPECT_THAT(pack.tests[0].validator_arguments, ElementsAre("case_sensitive", "float_tolerance", "1"));
  EXPECT_THAT(pack.tests[2].validator_arguments, ElementsAre("case_sensitive"));
}

TEST(TestData, ModernGroupsHaveTheFormatsDefaults) {
  const Pack pack = pack_of({{"problem.yaml", kModernScoring},
                             {"data/secret/a/test_group.yaml", "max_score: 40"},
                             {"data/secret/b/test_group.yaml", "max_score: 60\nscore_aggregation: min"}},
                            {"secret/a/1", "secret/b/folder/1"});
  const auto scoring = [](const TestNode& node) { return std::pair(*node.max_score, node.aggregation); };
  const TestNode& secret = pack.data.members.at(0);
  EXPECT_EQ(scoring(secret), std::pair(100.0, Aggregation::sum));
  EXPECT_EQ(scoring(secret.members.at(0)), std::pair(40.0, Aggregation::pass_fail));
  EXPECT_EQ(scoring(secret.members.at(1)), std::pair(60.0, Aggregation::min));
  EXPECT_EQ(secret.members[1].members.at(0).path, "secret/b/folder/1");
}

TEST(TestData, AGroupsErrorNamesItsFileAndLine) {
  for (const auto& [problem, file, yaml, expected] : std::vector<std::array<std::string, 4>>{
           {kModernScoring, "test_group.yaml", "args: []\nmax_scor: 1", ":2: `max_scor`"},
           {kModernScoring, "test_group.yaml", "args: []", ":1: `max_score` must be stated"},
           {kModernScoring, "test_group.yaml", "max_score: -1", ":1: `max_score`"},
           {kModernScoring, "test_group.yaml", "max_score: 1\nscore_aggregation: avg",
            ":2: `score_aggregation`"},
           {kModernScoring, "test_group.yaml", "max_score: 1\nrequire_pass: secret/b", ":2: `require_pass`"},
           {kModern, "test_group.yaml", "\nmax_score: 1", ":2: `max_score`"},
           {kModern, "1.yaml", "output_validator_args: [exact]", ":1: `output_validator_args`"},
           {"", "testdata.yaml", "\n\non_reject: stop", ":3: `on_reject`"},
           {"", "testdata.yaml", "grader_flags: min most", ":1: `grader_flags`"},
           {"", "testdata.yaml", "grading: custom", ":1: `grading`"},
           {"", "testdata.yaml", "range: 100", ":1: `range`"},
           {"", "test_group.yaml", "args: []", ": a legacy pack calls this testdata.yaml"}}) {
    const Files files{{"problem.yaml", problem}, {"data/secret/a/" + file, yaml}};
    EXPECT_THAT(refusal<PackError>([&] { pack_of(files, {"secret/a/1", "secret/b/1"}); }),
                HasSubstr("data/secret/a/" + file + expected));
  }
}

TEST(TestData, GroupsMustHaveTestsAndFitTheTotal) {
  const Files files{{"problem.yaml", kModernScoring},
                    {"data/secret/a/test_group.yaml", "max_score: 60"},
                    {"data/secret/b/test_group.yaml", "max_score: 60"}};
  EXPECT_THAT(refusal<PackError>([&] { pack_of(files, {"secret/a/1"}); }),
              HasSubstr("data/secret/b: the group has a max_score, but no tests"));
  EXPECT_THAT(refusal<PackError>([&] { pack_of(files, {"secret/a/1", "secret/b/1"}); }), HasSubstr("120"));
}

TEST(TestData, OnlyAPassFailProblemCanDoWithoutSecretTests) {
  EXPECT_THAT(pack_of({}, {"sample/1"}).warnings, ElementsAre(HasSubstr("no data/secret")));
  EXPECT_THROW(pack_of({{"problem.yaml", "type: scoring"}}, {"sample/1"}), PackError);
  EXPECT_THROW(pack_of({}, {}), PackError);
}

TEST(TestData, AnAnswerIsOptionalOnlyInInteractiveAndMultiPassProblems) {
  Files files{{"problem.yaml", kModern}, {"data/secret/1.in", ""}, {"output_validator/check.py", ""}};
  EXPECT_THAT(refusal<PackError>([&] { pack_of(files, {}); }), HasSubstr("data/secret/1.ans"));
  for (const char* type : {"type: interactive", "type: multi-pass"}) {
    files["problem.yaml"] = kModern + type;
    EXPECT_EQ(pack_of(files, {}).tests.at(0).answer, "") << type;
  }
}

TEST(TestData, ALinkMayLeadOnlyToThePacksOwnFiles) {
  const Pack pack = pack_of({});
  const fs::path link = pack.root / "data/secret/1.ans";
  base::write_file(pack.root.parent_path() / "sum2/outside", "");
  for (const auto& [target, matcher] : std::vector<std::pair<fs::path, testing::Matcher<std::string>>>{
           {"1.in", ""},
           {"absent", HasSubstr("nowhere")},
           {"../../../sum2/outside", HasSubstr("outside the pack")}}) {
    fs::remove(link);
    fs::create_symlink(target, link);
    EXPECT_THAT(refusal<PackError>([&] { load_pack(pack.root); }), matcher);
  }
}

}  // namespace
}  // namespace judge::model
