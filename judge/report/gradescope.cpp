#include "judge/report/gradescope.hpp"

#include <fmt/format.h>

#include "judge/base/escape.hpp"
#include "judge/base/json.hpp"

namespace judge::report {
namespace {

std::string gradescope_lines(const model::StudentResult& shown, const model::GroupResult& group) {
  std::string text = fmt::format("{} of {} tests passed.\n", group.passed, group.total);
  for (const model::StudentTest& test : shown.tests) {
    const auto [name, verdict, reason, hint] =
        std::visit([](auto& any) { return std::tie(any.name, any.verdict, any.reason, any.hint); }, test);
    if ((verdict == model::Verdict::AC && hint.empty()) || !name.starts_with(group.path + "/")) continue;
    text += fmt::format("{}: {}{}\n", name, model::verdict_title(verdict),
                        reason.empty() ? "" : " (" + reason.word() + ")");
    const auto* details = std::get_if<model::PublicTest>(&test);
    if (details != nullptr && !details->message.empty()) text += details->message + "\n";
    if (!hint.empty()) text += "Hint: " + hint + "\n";
    if (details != nullptr && !details->stderr_text.empty())
      text += "stderr:\n" + details->stderr_text + "\n";
  }
  return base::printable(text);
}

}  // namespace

bool is_gradescope_json(std::string_view text) {
  return text.starts_with(R"({"output":)") && text.find(R"("stdout_visibility":)") != std::string_view::npos;
}

std::string gradescope_json(const model::StudentResult& shown) {
  std::string output(model::verdict_title(shown.verdict));
  if (!shown.message.empty()) output += ": " + shown.message;
  if (!shown.hint.empty()) output += "\nHint: " + shown.hint;
  if (!shown.compiler_output.empty()) output += "\n\n" + shown.compiler_output;
  for (const std::string& note : shown.notes) output += "\n" + note;
  json::object object{{"output", base::printable(output)}, {"output_format", "text"},
                      {"test_output_format", "text"},      {"test_name_format", "text"},
                      {"visibility", "visible"},           {"stdout_visibility", "hidden"}};
  if (!shown.score) return base::to_json_text(object) + "\n";
  json::array tests;
  for (const model::GroupResult& group : shown.groups) {
    json::object test{{"name", base::printable(group.name)},
                      {"status", group.verdict == model::Verdict::AC ? "passed" : "failed"},
                      {"score", group.score},
                      {"output", gradescope_lines(shown, group)}};
    if (group.max_score) test["max_score"] = *group.max_score;
    tests.push_back(std::move(test));
  }
  object["score"] = *shown.score;
  object["tests"] = std::move(tests);
  return base::to_json_text(object) + "\n";
}

}  // namespace judge::report
