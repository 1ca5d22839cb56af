#include "judge/engine/trial/verdict.hpp"

#include <gtest/gtest.h>

#include <csignal>

#include "judge/base/files.hpp"
#include "judge/engine/trial/compare.hpp"
#include "judge/engine/trial/transcript.hpp"

namespace judge::engine {
namespace {

using oracles::Ruling;
using sandbox::Limit;

std::string decided(const Evidence& evidence) {
  const model::Language language;
  const Decision decision = decide(evidence, {{}, language, [] { return 0; }});
  return std::string(model::verdict_code(decision.verdict)) + " " + decision.reason.word();
}

TEST(Verdict, TheRulesApplyInOrder) {
  const sandbox::Clock::time_point early(std::chrono::seconds(1));
  const sandbox::Clock::time_point checked(std::chrono::seconds(2));
  const sandbox::Clock::time_point late(std::chrono::seconds(3));
  const Ruling right;
  const Ruling wrong{Ruling::Kind::wrong, "cycle"};
  const sandbox::Outcome crashed{sandbox::Signaled{SIGSEGV}};
  const sandbox::Outcome stopped{sandbox::Stopped{}};
  const sandbox::Outcome hogged{
      .ending = sandbox::Stopped{}, .breach = Limit::memory, .within_limits_at = checked};

  EXPECT_EQ(decided({.oracle_failure = "crashed", .ruling = wrong, .heard_at = early}), "JE oracle_failed");
  EXPECT_EQ(decided({.ruling = wrong, .heard_at = late, .outcome = crashed}), "WA cycle");
  EXPECT_EQ(decided({.ruling = wrong, .heard_at = early, .outcome = hogged}), "WA cycle");
  EXPECT_EQ(decided({.ruling = wrong, .heard_at = late, .outcome = hogged}), "MLE memory");
  EXPECT_EQ(decided({.ruling = wrong, .outcome = crashed}), "RTE signal");
  EXPECT_EQ(decided({.ruling = right, .heard_at = early, .outcome = crashed}), "RTE signal");
  EXPECT_EQ(decided({.earned = right, .outcome = hogged}), "AC ");
  EXPECT_EQ(decided({.stall = Evidence::Stall::idle, .outcome = stopped}), "TLE idle");
  EXPECT_EQ(decided({}), "WA early_exit");
  EXPECT_EQ(decided({.ruling = wrong, .awaited = "a line"}), "WA early_exit");
  EXPECT_EQ(decided({.ruling = wrong}), "WA cycle");
  EXPECT_EQ(decided({.ruling = right}), "AC ");
}

std::string compared(const std::string& output, const std::string& answer, const Words& flags = {},
                     bool strict = true) {
  const base::TempDir temp;
  base::write_tree(temp.path(), {{"output", output}, {"answer", answer}});
  const auto mismatch =
      compare_output(temp.path() / "output", temp.path() / "answer", model::parse_tolerance(flags, strict));
  return mismatch ? mismatch->message : "same";
}

TEST(DefaultValidator, ComparesTokens) {
  EXPECT_EQ(compared("  Yes\r\n\n1", "yes 1\n"), "same");
  EXPECT_EQ(compared("", "\n"), "same");
  EXPECT_EQ(compared("a\n12", "a 1"), "On line 2 of the output: expected \"1\", but got \"12\".");
  EXPECT_EQ(compared("a\xC2\xA0", "a"), "On line 1 of the output: expected \"a\", but got \"a\\u00a0\".");
  EXPECT_NE(compared("a b", "a"), "same");
  EXPECT_NE(compared("a", "a b"), "same");
  EXPECT_NE(compared("1.0", "1"), "same");
  EXPECT_NE(compared(std::string(9000, 'a') + "b", std::string(9000, 'a') + "c"), "same");
  EXPECT_NE(compared("Yes", "yes", {"case_sensitive"}), "same");
  EXPECT_NE(compared("a", "a\n", {"space_change_sensitive"}), "same");
  EXPECT_NE(compared("a  b", "a b", {"space_change_sensitive"}), "same");
  EXPECT_EQ(compared("a b\n", "a b\r\n", {"space_change_sensitive"}), "same");
}

TEST(DefaultValidator, ComparesNumbersWithinATolerance) {
  EXPECT_EQ(compared("1.05e2", "100", {"float_relative_tolerance", "0.1"}), "same");
  EXPECT_NE(compared("105", "100", {"float_absolute_tolerance", "0.1"}), "same");
  EXPECT_EQ(compared("0.05", "0", {"float_tolerance", "0.1"}), "same");
  EXPECT_NE(compared("0.05", "0", {"float_relative_tolerance", "0.1"}), "same");
  for (const char* odd : {"nan", "inf", "1x", "0x1"})
    EXPECT_NE(compared(odd, "1", {"float_tolerance", "9"}), "same") << odd;
  EXPECT_EQ(compared("0x1", "1", {"float_tolerance", "0"}, false), "same");
}

TEST(Transcript, KeepsTheEndAndCountsTheRest) {
  Transcript transcript(0);
  for (int i = 0; i < 50'000; ++i) {
    transcript.add(Transcript::kSubmission, "ask ");
    transcript.add(Transcript::kSubmission, std::to_string(i) + "\n");
    transcript.add(Transcript::kJudge, "no\n");
  }
  model::TestResult test;
  transcript.give_to(test, true);
  EXPECT_LT(transcript.text().size(), 70'000);
  EXPECT_EQ(test.dialogue_omitted, 100'000 - 12);
  EXPECT_TRUE(test.dialogue.ends_with(">ask 49999\n<no\n"));
}

}  // namespace
}  // namespace judge::engine
