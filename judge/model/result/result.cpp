#include "judge/model/result/result.hpp"

namespace judge::model {

Result judge_error(std::string problem, JudgeReason reason, std::string message) {
  return {
      .problem = std::move(problem), .verdict = Verdict::JE, .reason = reason, .message = std::move(message)};
}

std::string lost_marks_message(const TestResult& test) { return test.name + " lost marks. " + test.message; }

}  // namespace judge::model
