// The whole engine in one process, so that the sanitizers see it at work.
#include "judge/engine/engine.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <thread>

#include "judge/base/places.hpp"
#include "judge/engine/trial/dialogue.hpp"
#include "judge/model/pack/selection.hpp"

namespace judge::engine {
namespace {

class Judged : public testing::Test {
 protected:
  static EngineOptions with_cache_in(const base::TempDir& temp) {
    ::setenv("XDG_CACHE_HOME", temp.path().c_str(), 1);
    return {};
  }

  base::TempDir temp_;
  Engine engine_{with_cache_in(temp_)};
};

// A forked child starts with its parent's peak size, which is how other judges give a small program MLE.
TEST_F(Judged, ALargeJudgeDoesNotEnlargeItsSubmissions) {
  const std::vector<char> ballast(400 << 20, 1);
  const model::Pack pack =
      model::select_tests(model::load_pack(base::data_path("problems/mouse")), {"sample", "edges"}, {});
  const model::Submission submission =
      model::read_submission(base::data_path("submissions/mouse/accepted/recursive.c"));
  const model::Result result = engine_.judge(pack, submission);
  ASSERT_EQ(result.verdict, model::Verdict::AC) << result.message;
  ASSERT_FALSE(result.tests.empty());
  for (const model::TestResult& test : result.tests) {
    EXPECT_GT(test.memory_kib, 0U);
    EXPECT_LT(test.memory_kib, ballast.size() / 1024 / 50);
  }
  EXPECT_TRUE(engine_.judge(pack, submission).tests.back().cached);
}

// Takes its time over each line, and accepts the second.
class SlowOracle : public oracles::Oracle {
 public:
  void open(std::string& /*say*/) override {}
  void hear(std::string_view line, std::string& say) override {
    if (line == "break") throw std::logic_error("a bug");
    std::this_thread::sleep_for(std::chrono::milliseconds(600));
    say += "ok\n";
    if (line == "last") accept("");
  }
  std::string awaited() const override { return "a line"; }
};

Evidence talk(Engine& engine, const std::string& script) {
  Lease lease(engine.resources().slots());
  sandbox::Process shell =
      lease.start({.command = {"/bin/sh", "-c", script}, .limits = {.wall = std::chrono::milliseconds(500)}});
  Transcript transcript(0);
  SlowOracle oracle;
  return talk_to_oracle({shell, transcript, [] {}}, oracle, std::chrono::seconds(60));
}

TEST_F(Judged, TheOraclesTimeIsNotTheStudents) {
  const Evidence evidence = talk(engine_, "echo first; read reply; echo last; read reply");
  EXPECT_TRUE(evidence.ruling && evidence.outcome.exited_with(0));
}

TEST_F(Judged, AnOracleThatThrowsHasFailed) {
  EXPECT_EQ(talk(engine_, "echo break").oracle_failure, "The oracle failed: a bug");
}

}  // namespace
}  // namespace judge::engine
