#include "judge/model/pack/selection.hpp"

#include "judge/base/error.hpp"
#include "judge/base/words.hpp"
#include "tests/model/fixtures.hpp"

namespace judge::model {
namespace {

using namespace fixtures;
using testing::ElementsAre;
using testing::HasSubstr;

// Group c requires b, which requires a. Group d stands alone, and adds up its tests.
Pack chained_groups() {
  return pack_of(
      {{"problem.yaml", kModernScoring},
       {"data/secret/a/test_group.yaml", "max_score: 10"},
       {"data/secret/b/test_group.yaml", "max_score: 20\nrequire_pass: secret/a"},
       {"data/secret/c/test_group.yaml", "max_score: 30\nrequire_pass: secret/b"},
       {"data/secret/d/test_group.yaml", "max_score: 40\nscore_aggregation: sum"}},
      {"sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/c/1", "secret/d/1", "secret/d/2"});
}

// The tests that a node leads to, with brackets around whatever does not count.
std::string outline(const Pack& pack, const TestNode& node) {
  Words parts;
  if (node.test) parts.push_back(group_name(pack.tests.at(*node.test).name));
  for (const TestNode& member : node.members) parts.push_back(outline(pack, member));
  return node.counts ? base::join(parts, " ") : "(" + base::join(parts, " ") + ")";
}

TEST(Selection, KeepsWhatIsNamedAndItsWorth) {
  const Pack whole = chained_groups();
  for (const auto& [groups, tests, kept, worth] : std::vector<std::tuple<Words, Words, std::string, double>>{
           {{}, {}, "sample/1 a/1 a/2 b/1 c/1 d/1 d/2", 100},
           {{"secret"}, {}, "a/1 a/2 b/1 c/1 d/1 d/2", 100},
           {{"a"}, {}, "a/1 a/2", 10},
           {{"secret/d/", "a"}, {}, "a/1 a/2 d/1 d/2", 50},
           {{}, {"d/2"}, "d/2", 20},
           {{}, {"secret/a/2.in"}, "a/2", 10},
           {{}, {"2"}, "a/2 d/2", 30},
           {{"a"}, {"d/1"}, "a/1 a/2 d/1", 30},
           {{"b"}, {}, "((a/1) (a/2)) b/1", 20},
           {{"c"}, {}, "((a/1) (a/2)) ((b/1)) c/1", 30},
           {{"c", "a"}, {}, "a/1 a/2 ((b/1)) c/1", 40},
           {{}, {"c/1"}, "c/1", 30}}) {
    const Pack pack = select_tests(whole, groups, tests);
    EXPECT_EQ(outline(pack, pack.data), kept);
    EXPECT_EQ(pack.tests.size(), base::words_of(kept).size()) << kept;
    EXPECT_EQ(pack.data.members.back().max_score, worth) << kept;
    EXPECT_EQ(pack.narrowed, !groups.empty() || !tests.empty()) << kept;
  }
}

TEST(Selection, AnExactNameWinsOverThoseThatEndAlike) {
  const Pack pack = pack_of({}, {"sample/1", "secret/sample/1"});
  EXPECT_THAT(tests_of(select_tests(pack, {"sample"}, {})), ElementsAre("sample/1"));
}

TEST(Selection, ALegacyPacksMaximumIsWorkedOutAgain) {
  const Pack pack = pack_of({{"problem.yaml", "type: scoring"}, {"data/testdata.yaml", "accept_score: 5"}},
                            {"secret/a/1", "secret/a/2", "secret/ab/1"});
  EXPECT_EQ(pack.data.max_score, 15);
  EXPECT_EQ(select_tests(pack, {"a"}, {}).data.max_score, 10);
}

TEST(Selection, AWrongNameIsRefusedWithTheChoices) {
  const Pack pack = chained_groups();
  EXPECT_THAT(refusal<base::UserError>([&] { select_tests(pack, {"ample"}, {}); }), HasSubstr("a, b, c, d"));
  EXPECT_THAT(refusal<base::UserError>([&] { select_tests(pack, {}, {"9"}); }), HasSubstr("secret/d/2"));
}

TEST(OwnInputs, AreOnePublicGroupWorth100) {
  const base::TempDir temp;
  base::write_tree(temp.path(), {{"x.in", ""}, {"x.ans", ""}, {"more/x.in", ""}, {"more/x.ans", ""}});
  const Pack whole = pack_of({{"problem.yaml", "validator_flags: case_sensitive"}});
  const Pack pack =
      with_cases(whole, {own_case(whole, temp.path() / "x.in"), own_case(whole, temp.path() / "more/x.in")});
  ASSERT_THAT(tests_of(pack), ElementsAre("input/x.in", testing::Ne("input/x.in")));
  EXPECT_FALSE(pack.tests[1].secret);
  EXPECT_EQ(pack.tests[1].answer, temp.path() / "more/x.ans");
  EXPECT_THAT(pack.tests[1].validator_arguments, ElementsAre("case_sensitive"));
  ASSERT_EQ(pack.data.members.size(), 1);
  EXPECT_EQ(pack.data.members[0].max_score, 100);
  EXPECT_FALSE(pack.scoring.is_pass_fail());
  EXPECT_TRUE(pack.narrowed);
}

TEST(OwnInputs, OneThatCannotBeATestIsAUserError) {
  const base::TempDir temp;
  base::write_file(temp.path() / "x.in", "not a maze");
  const auto error = [&](const Checking& checking, const char* name) {
    return refusal<base::UserError>([&] { own_case({.checking = checking}, temp.path() / name); });
  };
  EXPECT_THAT(error(Interactor{}, "absent.in"), HasSubstr("absent.in"));
  EXPECT_EQ(error(DefaultComparison{}, "x.in"), "");
  EXPECT_THAT(error(BuiltInOracle{oracles::find_oracle("mouse")}, "x.in"), HasSubstr("x.in"));
  EXPECT_EQ(error(Interactor{}, "x.in"), "");
}

}  // namespace
}  // namespace judge::model
