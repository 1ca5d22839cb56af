#include "judge/model/result/result.hpp"

#include <array>

namespace judge {
namespace {

struct VerdictNames {
  std::string_view code;
  std::string_view title;
};

constexpr std::array<VerdictNames, 9> kVerdictNames{{{"AC", "Accepted"},
                                                     {"WA", "Wrong answer"},
                                                     {"TLE", "Time limit exceeded"},
                                                     {"MLE", "Memory limit exceeded"},
                                                     {"OLE", "Output limit exceeded"},
                                                     {"RTE", "Run-time error"},
                                                     {"CE", "Compile error"},
                                                     {"RV", "Rule violation"},
                                                     {"JE", "Judge error"}}};

constexpr std::string_view kStaffOnly =
    "The judge failed, through no fault of this submission. Tell your instructor.";

}  // namespace

std::string_view verdict_code(Verdict verdict) { return kVerdictNames.at(static_cast<int>(verdict)).code; }
std::string_view verdict_title(Verdict verdict) { return kVerdictNames.at(static_cast<int>(verdict)).title; }

std::optional<Verdict> parse_verdict(std::string_view code) {
  for (std::size_t i = 0; i < kVerdictNames.size(); ++i) {
    if (kVerdictNames.at(i).code == code) return static_cast<Verdict>(i);
  }
  return std::nullopt;
}

int exit_status(Verdict verdict) {
  if (verdict == Verdict::JE) return 3;
  return verdict == Verdict::AC ? 0 : 1;
}

Result judge_error(std::string problem, std::string reason, std::string message) {
  return {.problem = std::move(problem),
          .verdict = Verdict::JE,
          .reason = std::move(reason),
          .message = std::move(message)};
}

TestResult for_student(const TestResult& test) {
  if (test.secret) return {.name = test.name, .verdict = test.verdict, .reason = test.reason, .secret = true};
  TestResult shown = test;
  shown.judge_message.clear();
  shown.flags.clear();
  if (test.verdict == Verdict::JE) shown.message = kStaffOnly;
  return shown;
}

Result for_student(Result result) {
  result.flags.clear();
  for (TestResult& test : result.tests) {
    if (test.secret && test.name == result.failed_test) {
      result.message = "The secret test " + test.name + " failed. Its details stay with the instructor.";
    }
    if (test.secret && result.verdict == Verdict::AC &&
        result.message.starts_with(test.name + " lost marks.")) {
      result.message = "The secret test " + test.name + " lost marks. Its details stay with the instructor.";
    }
    test = for_student(test);
  }
  if (result.verdict == Verdict::JE) result.message = kStaffOnly;
  return result;
}

}  // namespace judge
