#include "judge/report/gradescope.hpp"

#include <fmt/format.h>

#include "judge/base/escape.hpp"
#include "judge/base/json.hpp"

namespace judge {
namespace {

std::string gradescope_lines(const Result& shown, const GroupResult& group) {
  std::string text = fmt::format("{} of {} tests passed.\n", group.passed, group.total);
  for (const TestResult& test : shown.tests) {
    if (test.verdict == Verdict::AC || !test.name.starts_with(group.path + "/")) continue;
    text += fmt::format("{}: {}{}\n", test.name, verdict_title(test.verdict),
                        test.reason.empty() ? "" : " (" + test.reason + ")");
    if (!test.message.empty()) text += test.message + "\n";
    if (!test.stderr_text.empty()) text += "stderr:\n" + test.stderr_text + "\n";
  }
  return printable(text);
}

}  // namespace

std::string gradescope_json(const Result& result) {
  const Result shown = for_student(result);
  std::string output(verdict_title(shown.verdict));
  if (!shown.message.empty()) output += ": " + shown.message;
  if (!shown.compiler_output.empty()) output += "\n\n" + shown.compiler_output;
  for (const std::string& note : shown.notes) output += "\n" + note;
  json::object object{{"output", printable(output)},  {"output_format", "text"},
                      {"test_output_format", "text"}, {"test_name_format", "text"},
                      {"visibility", "visible"},      {"stdout_visibility", "hidden"}};
  if (!shown.score) return to_json_text(object) + "\n";
  json::array tests;
  for (const GroupResult& group : shown.groups) {
    json::object test{{"name", printable(group.name)},
                      {"status", group.verdict == Verdict::AC ? "passed" : "failed"},
                      {"score", group.score},
                      {"output", gradescope_lines(shown, group)}};
    if (group.max_score) test["max_score"] = *group.max_score;
    tests.push_back(std::move(test));
  }
  object["score"] = *shown.score;
  object["tests"] = std::move(tests);
  return to_json_text(object) + "\n";
}

}  // namespace judge
