#include "judge/engine/score/scoring.hpp"

#include <gtest/gtest.h>

#include <array>
#include <atomic>

#include "judge/base/error.hpp"
#include "judge/engine/schedule.hpp"
#include "judge/model/error.hpp"
#include "judge/model/result/result_json.hpp"

namespace judge::engine {
namespace {

// A sample, then two groups of two tests each, worth 40 and 60.
model::Pack two_groups(model::Aggregation aggregation) {
  model::Pack pack{.checking = model::BuiltInOracle{oracles::find_oracle("mouse")},
                   .scoring = {model::Scoring::Rules::v2025_09, model::Scoring::Points::by_test}};
  const auto group = [&](const std::string& path, int tests, double most) {
    model::TestNode node{.path = path, .max_score = most, .aggregation = aggregation};
    for (int i = 0; i < tests; ++i) {
      node.members.push_back({.path = path + "/" + std::to_string(i), .test = pack.tests.size()});
      pack.tests.push_back({.name = node.members.back().path});
    }
    return node;
  };
  pack.data.members = {group("sample", 1, 0),
                       {.path = "secret", .max_score = 100, .aggregation = model::Aggregation::sum}};
  pack.data.members[1].members = {group("secret/a", 2, 40), group("secret/b", 2, 60)};
  return pack;
}

// One letter a test: a accepted, h accepted with half marks, w wrong, t too slow, r violation, j judge error.
std::string scored(const model::Pack& pack, std::string_view letters) {
  const std::map<char, model::Verdict> verdicts{{'a', model::Verdict::AC}, {'h', model::Verdict::AC},
                                                {'w', model::Verdict::WA}, {'t', model::Verdict::TLE},
                                                {'r', model::Verdict::RV}, {'j', model::Verdict::JE}};
  std::string asked(letters.size(), '-');
  model::Result result;
  score_tests(pack, {[&](std::size_t test) {
                asked[test] = letters[test];
                return model::TestResult{.name = pack.tests[test].name,
                                         .verdict = verdicts.at(letters[test]),
                                         .marks = letters[test] == 'h' ? 0.5 : 1};
              }},
              result);
  return asked + " " + std::string(model::verdict_code(result.verdict)) + " " +
         base::to_json_text(model::to_json(result).at("score"));
}

TEST(Scoring, AGroupStopsOnceItsScoreIsSettled) {
  EXPECT_EQ(scored(two_groups(model::Aggregation::pass_fail), "aaaaa"), "aaaaa AC 100");
  EXPECT_EQ(scored(two_groups(model::Aggregation::pass_fail), "atwaw"), "at-aw TLE 0");
  EXPECT_EQ(scored(two_groups(model::Aggregation::pass_fail), "waaaa"), "waaaa WA 100");
  EXPECT_EQ(scored(two_groups(model::Aggregation::min), "awaha"), "aw-ha WA 30");
  EXPECT_EQ(scored(two_groups(model::Aggregation::sum), "awaha"), "awaha WA 65");
  EXPECT_EQ(scored(two_groups(model::Aggregation::sum), "ahaaa"), "ahaaa AC 90");
}

TEST(Scoring, ReducedMarksAreExplainedByTheWorstTestAndStaySecret) {
  const model::Pack pack = two_groups(model::Aggregation::min);
  model::Result result;
  score_tests(pack, {[&](std::size_t test) {
                return model::TestResult{.name = pack.tests[test].name,
                                         .message = "Detail " + std::to_string(test),
                                         .marks = std::array{1.0, 0.75, 0.25, 0.5, 0.25}.at(test),
                                         .secret = true};
              }},
              result);
  EXPECT_EQ(result.message, "secret/a/1 lost marks. Detail 2");
  EXPECT_EQ(model::for_student(result).message.find("Detail"), std::string::npos);
}

TEST(Scoring, AViolationIsZeroAndAJudgeErrorIsNoScore) {
  EXPECT_EQ(scored(two_groups(model::Aggregation::sum), "waara"), "waar- RV 0");
  EXPECT_EQ(scored(two_groups(model::Aggregation::sum), "waaja"), "waaj- JE null");
}

TEST(Scoring, APassFailProblemStopsAtItsFirstFailure) {
  model::Pack pack = two_groups(model::Aggregation::pass_fail);
  pack.scoring.points = model::Scoring::Points::pass_fail;
  EXPECT_EQ(scored(pack, "aaaaa"), "aaaaa AC 100");
  EXPECT_EQ(scored(pack, "aawaa"), "aaw-- WA 0");
}

TEST(Schedule, EqualTestsRunOnceAndPassedOnesAreAbandoned) {
  std::atomic<int> runs_of_first = 0;
  Schedule schedule({"x", "endless", "x", "y"}, 2,
                    [&](std::size_t test, const std::function<bool()>& abandoned) {
                      while (test == 1 && !abandoned()) std::this_thread::yield();
                      if (test == 1) throw base::Interrupted();
                      if (test == 3) throw model::PackError("broken");
                      ++runs_of_first;
                      return model::TestResult{.name = std::to_string(test)};
                    });
  EXPECT_EQ(schedule.result_of(0).name, "0");
  EXPECT_EQ(schedule.result_of(2).name, "0");
  EXPECT_THROW(schedule.result_of(3), model::PackError);
  EXPECT_EQ(runs_of_first, 1);
}

}  // namespace
}  // namespace judge::engine
