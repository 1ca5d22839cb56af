// What a student may see of a result. These types have no field for a secret test's details, for flags or for
// messages to staff, so a field that is added to Result stays hidden until it is added here too.
#pragma once

#include <variant>

#include "judge/model/result/result.hpp"
#include "judge/model/result/verdict.hpp"

namespace judge::model {

struct SecretTest {
  std::string name;
  Verdict verdict = Verdict::AC;
  Reason reason;
  std::string hint;
};

// The fields mean what they do in TestResult.
struct PublicTest {
  std::string name;
  Verdict verdict = Verdict::AC;
  Reason reason;
  std::string hint;
  std::string message;
  double cpu_ms = 0;
  double wall_ms = 0;
  std::uint64_t memory_kib = 0;
  double marks = 1;
  std::optional<double> score;
  std::string dialogue;
  std::size_t dialogue_omitted = 0;
  std::string scene;
  std::string drawing;
  std::string input;
  std::string output;
  Words team_images;
  std::string stderr_text;
  std::optional<Difference> difference;
  bool cached = false;
};

using StudentTest = std::variant<SecretTest, PublicTest>;

// The fields mean what they do in Result.
struct StudentResult {
  std::string problem;
  std::string language;
  Verdict verdict = Verdict::JE;
  Reason reason;
  std::string message;  // never a secret test's, or a judge error's
  std::string failed_test;
  std::string weakest_test;
  std::string hint;
  std::optional<double> score;
  std::optional<double> max_score;
  std::vector<GroupResult> groups;
  std::vector<StudentTest> tests;
  std::string sandbox;
  std::string compiler_output;
  std::vector<std::string> notes;
  double time_limit_ms = 0;
  std::uint64_t memory_limit_kib = 0;
};

StudentTest for_student(const TestResult& test);
StudentResult for_student(const Result& result);

}  // namespace judge::model
