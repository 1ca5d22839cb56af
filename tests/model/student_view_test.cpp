#include "judge/model/result/student_view.hpp"

#include <gmock/gmock.h>

#include "judge/model/result/result_json.hpp"

namespace judge::model {
namespace {

using testing::HasSubstr;

// Whatever a student must not see holds this, as a number or as text.
constexpr int kMarkerNumber = 424242;
const std::string kMarker = std::to_string(kMarkerNumber);
const Flag kMarkedFlag{kMarker, kMarker, kMarker, kMarkerNumber, kMarker};

TestResult test_full_of(int number, const std::string& name, Verdict verdict, bool secret) {
  const std::string text = std::to_string(number);
  return {.name = name,
          .verdict = verdict,
          .reason = Reason::from_word("cycle"),
          .message = text,
          .cpu_ms = 1.0 * number,
          .wall_ms = 1.0 * number,
          .memory_kib = static_cast<std::uint64_t>(number),
          .score = number,
          .secret = secret,
          .dialogue = ">" + text + "\n",
          .dialogue_omitted = static_cast<std::size_t>(number),
          .scene = "[" + text + "]",
          .drawing = text,
          .stderr_text = text,
          .judge_message = kMarker,
          .difference = Difference{static_cast<std::size_t>(number), text, text},
          .flags = {kMarkedFlag},
          .ran_because = kMarker};
}

// A sample that passed, and a secret test that gave the result its verdict or cost it marks.
Result result_of_secret_test(Verdict verdict, const std::string& message) {
  Result result{.verdict = verdict,
                .message = message,
                .failed_test = verdict == Verdict::AC ? "" : "secret/1",
                .flags = {kMarkedFlag},
                .tests = {test_full_of(7, "sample/1", Verdict::AC, false),
                          test_full_of(kMarkerNumber, "secret/1", verdict, true)}};
  result.tests[1].marks = 0.424242;
  return result;
}

Result read_back(const Result& result) {
  const json::value stored = base::parse_json(base::to_json_text(to_json(result)), "stored");
  return result_from_json(base::Fields(stored, "stored"));
}

void expect_marker_only_for_staff(const Result& original) {
  for (const Result& result : {original, read_back(original)}) {
    EXPECT_THAT(base::to_json_text(to_json(result)), HasSubstr(kMarker));
    EXPECT_THAT(base::to_json_text(to_json(for_student(result))), testing::Not(HasSubstr(kMarker)));
  }
}

TEST(StudentView, HoldsNothingSecretHoweverTheMessageIsWorded) {
  using enum Verdict;
  for (const Verdict verdict : {AC, WA, TLE, MLE, OLE, RTE, RV, JE}) {
    for (const std::string& message :
         {kMarker, "secret/1 lost marks. " + kMarker, "sample/1: " + kMarker + "!"})
      expect_marker_only_for_staff(result_of_secret_test(verdict, message));
  }
}

TEST(StudentView, AFailedTestThatIsNotListedCountsAsSecret) {
  Result result = result_of_secret_test(Verdict::WA, kMarker);
  result.tests.pop_back();
  expect_marker_only_for_staff(result);
}

TEST(StudentView, AResultThatNamesNoFailedTestStillKeepsItsSecret) {
  Result result = result_of_secret_test(Verdict::WA, kMarker);
  result.failed_test.clear();
  expect_marker_only_for_staff(result);
}

TEST(StudentView, AJudgeErrorsWordsAreForStaffEvenOnASample) {
  Result result = judge_error("sum", JudgeReason::pack_error, kMarker);
  expect_marker_only_for_staff(result);
  result.failed_test = "sample/1";
  result.tests = {{.name = "sample/1", .verdict = Verdict::JE, .message = kMarker}};
  expect_marker_only_for_staff(result);
}

TEST(StudentView, ASecretTestKeepsItsVerdictAndReason) {
  const StudentResult shown = for_student(result_of_secret_test(Verdict::WA, kMarker));
  const auto& test = std::get<SecretTest>(shown.tests.at(1));
  EXPECT_EQ(test.name, "secret/1");
  EXPECT_EQ(test.verdict, Verdict::WA);
  EXPECT_EQ(test.reason.word(), "cycle");
  EXPECT_THAT(shown.message, HasSubstr("secret/1"));
}

TEST(StudentView, APublicTestLosesOnlyWhatIsForStaff) {
  const TestResult test = test_full_of(7, "sample/1", Verdict::WA, false);
  json::object expected = to_json(test);
  expected.erase("judge_message");
  expected.erase("flags");
  EXPECT_TRUE(to_json(for_student(test)) == expected) << base::to_json_text(to_json(for_student(test)));
  EXPECT_EQ(for_student(Result{.verdict = Verdict::WA, .failed_test = "sample/1", .tests = {test}}).message,
            "7");
  EXPECT_EQ(for_student(Result{.verdict = Verdict::CE, .message = "No main."}).message, "No main.");
}

TEST(ResultJson, ReadsBackWhatItWrote) {
  Result result = result_of_secret_test(Verdict::WA, "Wrong.");
  result.score = 12.5;
  result.groups = {{"a", "secret/a", Verdict::WA, 12.5, 25, 1, 3, 2}};
  result.notes = {"A note."};
  result.compiler_output = "A warning.";
  EXPECT_EQ(base::to_json_text(to_json(read_back(result))), base::to_json_text(to_json(result)));
}

}  // namespace
}  // namespace judge::model
