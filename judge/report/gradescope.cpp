#include "judge/report/gradescope.hpp"

#include <fmt/format.h>

#include "judge/base/escape.hpp"
#include "judge/base/json.hpp"

namespace judge {
namespace {

std::string gradescope_lines(const StudentResult& shown, const GroupResult& group) {
  std::string text = fmt::format("{} of {} tests passed.\n", group.passed, group.total);
  for (const StudentTest& test : shown.tests) {
    const auto [name, verdict, reason] =
        std::visit([](auto& any) { return std::tie(any.name, any.verdict, any.reason); }, test);
    if (verdict == Verdict::AC || !name.starts_with(group.path + "/")) continue;
    text += fmt::format("{}: {}{}\n", name, verdict_title(verdict),
                        reason.empty() ? "" : " (" + reason.word() + ")");
    const auto* details = std::get_if<PublicTest>(&test);
    if (details != nullptr && !details->message.empty()) text += details->message + "\n";
    if (details != nullptr && !details->stderr_text.empty())
      text += "stderr:\n" + details->stderr_text + "\n";
  }
  return printable(text);
}

}  // namespace

std::string gradescope_json(const StudentResult& shown) {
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
