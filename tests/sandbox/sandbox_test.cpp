// Real runs of shell scripts, in both tiers. tests/containment has the attempts to get out.
#include "sandbox/sandbox.hpp"

#include <csignal>

#include "tests/sandbox/fixtures.hpp"

namespace sandbox {
namespace {

TEST(Tiers, AreKnownByTheirExactNames) {
  EXPECT_EQ(tier_name(Tier::namespaces), "namespaces");
  EXPECT_EQ(tier_name(Tier::landlock), "landlock");
  EXPECT_EQ(parse_tier("namespaces"), Tier::namespaces);
  EXPECT_EQ(parse_tier("landlock"), Tier::landlock);
  for (const char* name : {"", "none", "namespace", "Landlock"}) EXPECT_FALSE(parse_tier(name)) << name;
}

TEST(Tiers, EachGivesItsCauseWhenNoneWorks) {
  const TestFolder empty;
  const auto open = [&] { Sandbox::open({.launcher = empty / "absent"}); };
  EXPECT_THAT(open, throws_error("namespaces: cannot start"));
  EXPECT_THAT(open, throws_error("landlock: cannot start"));
}

// The time limits are out of reach, so that a slow machine changes no outcome.
Job script(const std::string& text) {
  return {.command = {"/bin/sh", "-c", text},
          .limits = {.cpu = std::chrono::minutes(1), .wall = std::chrono::minutes(1)}};
}

class Sandboxed : public testing::TestWithParam<Tier> {
 protected:
  Sandboxed() { std::signal(SIGPIPE, SIG_IGN); }

  Outcome run(const Job& job) {
    output_.clear();
    return sandbox_->start(job).run_to_end([&](std::string_view bytes) { output_ += bytes; });
  }

  std::unique_ptr<Sandbox> sandbox_ = Sandbox::open({.launcher = JUDGE_LAUNCHER, .tier = GetParam()});
  std::string output_;  // of the last run
};

INSTANTIATE_TEST_SUITE_P(, Sandboxed, testing::Values(Tier::namespaces, Tier::landlock),
                         [](const auto& tier) { return std::string(tier_name(tier.param)); });

TEST_P(Sandboxed, GivesTheExitCodeAndBothOutputs) {
  EXPECT_EQ(sandbox_->tier(), GetParam());
  const Outcome outcome = run(script("echo out; echo error >&2; exit 137"));
  EXPECT_TRUE(outcome.exited_with(137));
  EXPECT_FALSE(outcome.exited_with(0));
  EXPECT_EQ(output_, "out\n");
  EXPECT_EQ(outcome.error_text, "error\n");
  EXPECT_EQ(outcome.usage.output, 4U);
  EXPECT_EQ(outcome.usage.error_output, 6U);
}

TEST_P(Sandboxed, AProgramsOwnSignalIsACrashEvenIfItIsSigkill) {
  for (const int number : {SIGTERM, SIGKILL}) {
    const Outcome outcome = run(script("kill -" + std::to_string(number) + " $$"));
    EXPECT_EQ(std::get<Signaled>(outcome.ending).number, number);
    EXPECT_FALSE(outcome.breach);
  }
}

TEST_P(Sandboxed, OutputMayReachItsLimitButNotPassIt) {
  Job job = script("printf 0123456789");
  job.limits.output = 10;
  EXPECT_TRUE(run(job).exited_with(0));
  EXPECT_EQ(output_, "0123456789");
  job.limits.output = 9;
  const Outcome over = run(job);
  EXPECT_EQ(over.breach, Limit::output);
  EXPECT_FALSE(over.exited_with(0));
  EXPECT_EQ(output_, "012345678");
}

TEST_P(Sandboxed, ErrorOutputMayReachItsLimitButNotPassIt) {
  Job job = script("printf 0123456789 >&2");
  job.limits.error_output = 10;
  EXPECT_TRUE(run(job).exited_with(0));
  job.limits.error_output = 9;
  EXPECT_EQ(run(job).breach, Limit::error_output);
}

TEST_P(Sandboxed, OfLongErrorOutputTheStartAndTheEndAreKept) {
  const std::string text = run(script("printf 'first%20000slast' '' >&2")).error_text;
  EXPECT_THAT(text, testing::StartsWith("first "));
  EXPECT_THAT(text, testing::HasSubstr("[... 3625 bytes left out ...]"));
  EXPECT_THAT(text, testing::EndsWith(" last"));
}

TEST_P(Sandboxed, TheCallersFirstCauseWinsAndItsStopIsNoCrash) {
  Process process = sandbox_->start(script("read line"));
  EXPECT_TRUE(std::holds_alternative<Stopped>(process.stop(Limit::wall).ending));
  EXPECT_EQ(process.stop(Limit::output).breach, Limit::wall);
}

TEST_P(Sandboxed, ALimitAlreadyBrokenWinsOverTheCallersCause) {
  Job job = script("echo error >&2; echo out; read line");
  job.limits.error_output = 1;
  job.limits.output = 1;
  EXPECT_EQ(run(job).breach, Limit::error_output);
}

TEST_P(Sandboxed, KeepsTheRegularFilesThatAToolLeaves) {
  const TestFolder kept;
  Job job = script("mkdir inner && echo 1 > a && echo 2 > inner/b && ln -s a link");
  job.environment = {"PATH=/usr/bin:/bin"};
  job.role = Role::tool;
  job.keep = kept.path();
  const Outcome outcome = run(job);
  EXPECT_TRUE(outcome.exited_with(0)) << outcome.error_text;
  EXPECT_EQ(contents_of(kept.path()), (Contents{{"a", "1\n"}, {"inner/b", "2\n"}}));
}

TEST_P(Sandboxed, KeepsNothingOfARunThatLeavesTooManyFiles) {
  const TestFolder kept;
  Job job = script(": > a; : > b");
  job.keep = kept.path();
  job.limits.scratch_files = 1;
  EXPECT_EQ(run(job).breach, Limit::scratch);
  EXPECT_TRUE(fs::is_empty(kept.path()));
  job.limits.scratch_files = 2;
  EXPECT_TRUE(run(job).exited_with(0));
  EXPECT_EQ(contents_of(kept.path()), (Contents{{"a", ""}, {"b", ""}}));
}

TEST_P(Sandboxed, PlacesEachKindOfInputAndChangesNoOriginal) {
  const Contents files{{"piped", "1\n"}, {"beside", "2\n"}, {"linked/l", "3\n"}, {"copied/c", "4\n"}};
  const TestFolder host(files);
  Job job = script("read p; read b < ../beside; read l < l; read c < c; echo $p$b$l$c; echo changed > c");
  job.inputs = {{"piped", host / "piped", Input::Placement::piped},
                {"beside", host / "beside", Input::Placement::beside},
                {"linked", host / "linked", Input::Placement::linked},
                {"copied", host / "copied", Input::Placement::copied}};
  const Outcome outcome = run(job);
  EXPECT_TRUE(outcome.exited_with(0)) << outcome.error_text;
  EXPECT_EQ(output_, "1234\n");
  EXPECT_EQ(contents_of(host.path()), files);
}

TEST_P(Sandboxed, TheNextRunStartsAfreshAfterAnyEnding) {
  EXPECT_TRUE(run(script(": > note")).exited_with(0));
  EXPECT_TRUE(run(script("test -e note")).exited_with(1));
  EXPECT_THAT([&] { run({.command = {"./absent"}}); }, throws_error("cannot start ./absent"));
  sandbox_->start(script("read line"));  // destroyed while it runs
  EXPECT_TRUE(sandbox_->alive());
  EXPECT_TRUE(run(script("exit 5")).exited_with(5));
}

}  // namespace
}  // namespace sandbox
