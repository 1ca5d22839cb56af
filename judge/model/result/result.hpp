// What judging one submission found. Plain data: the engine makes it, and everything else shows or stores it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/base/aliases.hpp"
#include "judge/model/result/verdict.hpp"

namespace judge::model {

// A note for the instructor that changes no score.
struct Flag {
  std::string rule;
  std::string message;
  std::string file;  // where in the submission, if anywhere
  int line = 0;
  std::string test;  // the test that raised it, if any
};

// The first place where a batch problem's output differs from the answer.
struct Difference {
  std::size_t line = 0;
  std::string expected;
  std::string got;
};

struct TestResult {
  std::string name;  // "secret/loops/01"
  Verdict verdict = Verdict::AC;
  Reason reason;
  std::string message;
  double cpu_ms = 0;
  double wall_ms = 0;
  std::uint64_t memory_kib = 0;

  double marks = 1;             // if accepted, the share of the test's score that was earned
  std::optional<double> score;  // if the pack's validator gave points instead
  bool secret = false;          // students may learn only its verdict, reason and hint
  std::string hint;             // the validator's advice

  // Lines that start with '<' (the judge said) or '>' (the submission said); "---" separates passes.
  // Whole for a test that is not secret, or on request; else the last lines of a failed test; else empty.
  std::string dialogue;
  std::size_t dialogue_omitted = 0;  // lines before those kept
  std::string scene;                 // the oracle's JSON for a replay; only beside a whole dialogue
  std::string drawing;               // the oracle's picture of a failure
  std::string input;                 // the start of a failed batch test's input
  std::string output;  // the start of what the program printed, if there was nothing to check it with
  Words team_images;   // the validator's pictures, as data: URLs
  Words judge_images;  // those that are for staff
  std::string stderr_text;
  std::string judge_message;  // the validator's message for staff
  std::optional<Difference> difference;
  std::vector<Flag> flags;

  bool in_doubt = false;  // a failure that may be the machine's doing, though it came twice
  bool cached = false;
  std::string ran_because;  // if not cached: "new source", "the test changed", ...
};

struct GroupResult {
  std::string name;  // its path without "secret/": "loops", "sample"
  std::string path;  // below data/: "secret/loops"
  Verdict verdict = Verdict::AC;
  double score = 0;
  std::optional<double> max_score;  // none if unbounded
  std::size_t passed = 0;
  std::size_t total = 0;
  std::size_t ran = 0;  // tests after the score was settled are not run, and not listed in Result::tests
};

struct Result {
  std::string problem;
  std::string language;
  Verdict verdict = Verdict::JE;
  Reason reason;
  std::string message;
  std::string failed_test;          // the test that the three above come from, if any
  std::string weakest_test;         // if none failed, the one that lost most of its marks, if any
  std::string hint;                 // of either test
  std::optional<double> score;      // none for JE
  std::optional<double> max_score;  // none if unbounded
  std::vector<Flag> flags;
  std::vector<GroupResult> groups;  // the innermost groups, in order
  std::vector<TestResult> tests;    // in test order

  std::string sandbox;  // the tier that ran it
  std::string compiler_output;
  std::vector<std::string> notes;  // what was done to the files in order to judge them
  double time_limit_ms = 0;
  std::uint64_t memory_limit_kib = 0;
  bool debug = false;  // built for debugging, so its times count for nothing
};

// A JE result, for a failure that left nothing to judge.
Result judge_error(std::string problem, JudgeReason reason, std::string message);

// The result's message when this accepted test earned only part of its marks.
std::string lost_marks_message(const TestResult& test);

// "Accepted", "Wrong answer" and so on. An output that nothing checked is not called accepted.
inline std::string_view title_of(Verdict verdict, const Reason& reason) {
  return reason == JudgeReason::unchecked ? "Not checked" : verdict_title(verdict);
}

}  // namespace judge::model
