#include "judge/model/result/student_view.hpp"

#include <algorithm>

namespace judge::model {
namespace {

constexpr const char* kJudgeFailed =
    "The judge failed, through no fault of this submission. Tell your instructor.";

std::string withheld(const std::string& test, const char* what_happened) {
  return "The secret test " + test + " " + what_happened + ". Its details stay with the instructor.";
}

// The result's own message is shown only where no test can be its source. Otherwise the message is made again
// from the test, so that secrecy never depends on how the message was worded.
std::string message_for_student(const Result& result) {
  if (result.verdict == Verdict::JE) return kJudgeFailed;
  if (!result.failed_test.empty()) {
    const auto failed = std::ranges::find(result.tests, result.failed_test, &TestResult::name);
    return failed == result.tests.end() || failed->secret ? withheld(result.failed_test, "failed")
                                                          : failed->message;
  }
  // JSON need not name the failed test, so any secret test with the result's verdict may be the source.
  for (const TestResult& test : result.tests) {
    if (test.secret && test.verdict == result.verdict && test.verdict != Verdict::AC)
      return withheld(test.name, "failed");
  }
  const auto kept = [](const TestResult& test) { return test.verdict == Verdict::AC ? test.marks : 1; };
  const auto weakest = std::ranges::min_element(result.tests, {}, kept);
  if (result.verdict != Verdict::AC || weakest == result.tests.end() || kept(*weakest) >= 1)
    return result.message;
  return weakest->secret ? withheld(weakest->name, "lost marks") : lost_marks_message(*weakest);
}

}  // namespace

StudentTest for_student(const TestResult& test) {
  // A `full_feedback` test is shown only to a student who has not passed it in full.
  const bool passed = test.name.starts_with("secret/") && test.verdict == Verdict::AC && test.marks >= 1;
  if (test.secret || passed) return SecretTest{test.name, test.verdict, test.reason, test.hint};
  return PublicTest{.name = test.name,
                    .verdict = test.verdict,
                    .reason = test.reason,
                    .hint = test.hint,
                    .message = test.verdict == Verdict::JE ? kJudgeFailed : test.message,
                    .cpu_ms = test.cpu_ms,
                    .wall_ms = test.wall_ms,
                    .memory_kib = test.memory_kib,
                    .marks = test.marks,
                    .score = test.score,
                    .dialogue = test.dialogue,
                    .dialogue_omitted = test.dialogue_omitted,
                    .scene = test.scene,
                    .drawing = test.drawing,
                    .input = test.input,
                    .output = test.output,
                    .team_images = test.team_images,
                    .stderr_text = test.stderr_text,
                    .difference = test.difference,
                    .cached = test.cached};
}

StudentResult for_student(const Result& result) {
  StudentResult shown{.problem = result.problem,
                      .language = result.language,
                      .verdict = result.verdict,
                      .reason = result.reason,
                      .message = message_for_student(result),
                      .failed_test = result.failed_test,
                      .weakest_test = result.weakest_test,
                      .hint = result.hint,
                      .score = result.score,
                      .max_score = result.max_score,
                      .groups = result.groups,
                      .sandbox = result.sandbox,
                      .compiler_output = result.compiler_output,
                      .notes = result.notes,
                      .time_limit_ms = result.time_limit_ms,
                      .memory_limit_kib = result.memory_limit_kib};
  for (const TestResult& test : result.tests) shown.tests.push_back(for_student(test));
  return shown;
}

}  // namespace judge::model
