#include "judge/engine/cache/result_cache.hpp"

#include <gtest/gtest.h>

#include "judge/base/files.hpp"

namespace judge::engine {
namespace {

class Remembered : public testing::Test {
 protected:
  // Saves the result of the test "secret/1", whose hash is "data", under a time limit of 2 s.
  void remember(model::TestResult test) {
    test.name = "secret/1";
    ResultCache results(cache_, "source", conditions_);
    results.set_build({.output = "A warning.", .sandbox = "landlock"});
    results.add("data", test);
    results.save();
  }

  ResultCache reopened(double time_limit = 2) const {
    Conditions conditions = conditions_;
    conditions.time_limit = Seconds(time_limit);
    return {cache_, "source", conditions};
  }

  base::TempDir temp_;
  Cache cache_{temp_.path()};
  Conditions conditions_{"j", "t", "d", "o", "l", Seconds(2)};
};

TEST_F(Remembered, AResultAndItsBuildComeBack) {
  remember({.verdict = model::Verdict::WA, .message = "Wrong.", .secret = true});
  const ResultCache results = reopened();
  const auto test = results.find("data");
  ASSERT_TRUE(test && results.build());
  EXPECT_EQ(test->verdict, model::Verdict::WA);
  EXPECT_EQ(test->message, "Wrong.");
  EXPECT_TRUE(test->secret);
  EXPECT_EQ(results.build()->output, "A warning.");
  EXPECT_EQ(results.build()->sandbox, "landlock");
}

TEST_F(Remembered, AChangedConditionIsNamedAndForgetsAll) {
  remember({});
  for (const auto& [name, hash] : {std::pair{"judge", &Conditions::judge},
                                   {"toolchain", &Conditions::toolchain},
                                   {"driver", &Conditions::driver},
                                   {"oracle", &Conditions::oracle},
                                   {"limits", &Conditions::limits}}) {
    Conditions changed = conditions_;
    changed.*hash = "other";
    const ResultCache results(cache_, "source", changed);
    EXPECT_FALSE(results.find("data") || results.build()) << name;
    EXPECT_EQ(results.why_not_found("secret/1", "data"), std::string("the ") + name + " changed");
  }
}

TEST_F(Remembered, TheOtherCausesOfRunningAgainAreNamed) {
  EXPECT_EQ(reopened().why_not_found("secret/1", "data"), "the source is new");
  remember({.cpu_ms = 1500});
  EXPECT_FALSE(reopened().find("edited"));
  EXPECT_EQ(reopened().why_not_found("secret/1", "edited"), "the test changed");
  EXPECT_EQ(reopened().why_not_found("secret/2", "edited"), "the test is new");
  EXPECT_EQ(reopened(1).why_not_found("secret/1", "data"), "the limits changed");
}

TEST_F(Remembered, OnlyARunWellWithinAnotherTimeLimitCountsUnderIt) {
  using enum model::JudgeReason;
  const model::TestResult timed_out{.verdict = model::Verdict::TLE, .reason = cpu_time, .cpu_ms = 2001};
  int row = 0;
  for (const auto& [test, limit, reused] : std::vector<std::tuple<model::TestResult, double, bool>>{
           {{.cpu_ms = 500}, 1, true},
           {{.cpu_ms = 950}, 1, false},
           {{.cpu_ms = 1990}, 2, true},
           {{.cpu_ms = 1990}, 5, true},
           {{.cpu_ms = 10, .wall_ms = 2950}, 1, false},
           {timed_out, 2, true},
           {timed_out, 10, false},
           {{.verdict = model::Verdict::TLE, .reason = idle, .wall_ms = 100}, 10, true}}) {
    remember(test);
    EXPECT_EQ(reopened(limit).find("data").has_value(), reused) << "row " << row;
    ++row;
  }
}

TEST_F(Remembered, AJudgeErrorIsNeverKept) {
  remember({.verdict = model::Verdict::JE});
  EXPECT_TRUE(reopened().build());
  EXPECT_FALSE(reopened().find("data"));
}

TEST_F(Remembered, ARecordThatCannotBeUnderstoodIsAMiss) {
  remember({});
  cache_.put_record("results", "source", "[");
  EXPECT_FALSE(reopened().find("data") || reopened().build());
}

}  // namespace
}  // namespace judge::engine
