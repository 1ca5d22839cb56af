#include "judge/tools/stress/stress_output.hpp"

#include <fmt/format.h>

#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/model/result/result_json.hpp"
#include "judge/report/terminal.hpp"

namespace judge::tools {
namespace {

constexpr std::size_t kShownCaseLines = 50;

std::string history_of(const StressReport& report) {
  const FoundCase& found = *report.found;
  const std::size_t bytes = found.files.at(".in").size();
  std::string text = fmt::format("Found a failing case in {:.1f} s", report.searched.count());
  if (bytes < found.first_bytes)
    text += fmt::format(", and shrank it from {} to {}", found.first_bytes, base::counted(bytes, "byte"));
  text += found.is_smallest ? "." : ". The time for shrinking ran out; --seconds gives it more.";
  if (!found.generator.empty())
    text += fmt::format("\nIt {} `{}`.", found.is_cut ? "was cut from the input of" : "is the input of",
                        found.generator);
  return base::printable(text) + "\n";
}

}  // namespace

std::string stress_text(const StressReport& report, const Repetition& repetition,
                        const report::Style& style) {
  std::string notes;
  for (const std::string& note : report.notes) notes += "\nnote: " + base::printable(note) + "\n";
  if (!report.found) {
    return fmt::format("{} in {} ({:.1f} s, seed {}).{}\n{}", style.good("No failure"),
                       base::counted(report.cases, "different case"), report.searched.count(), report.seed,
                       report.exhausted ? " There seem to be no others." : "", notes);
  }
  const FoundCase& found = *report.found;
  std::string text =
      history_of(report) + report::terminal_block("The case", found.files.at(".in"), kShownCaseLines, style);
  text += report::terminal_block("A right output", found.answer.value_or(""), kShownCaseLines, style);
  for (model::TestResult test : found.result.tests) {
    test.input.clear();
    text += report::terminal_test(test, {style});
  }
  return text + report::terminal_block("To repeat it", repetition.run, 1, style) +
         report::terminal_block("To find it again", repetition.stress, 1, style) + notes;
}

json::object stress_json(const StressReport& report, const Repetition& repetition) {
  json::object object{{"schema", 1},
                      {"problem", report.problem},
                      {"seed", report.seed},
                      {"cases", report.cases},
                      {"seconds", report.searched.count()},
                      {"notes", json::array(report.notes.begin(), report.notes.end())},
                      {"found", nullptr}};
  if (!report.found) return object;
  const FoundCase& found = *report.found;
  json::object& fields = object["found"].emplace_object();
  fields = {{"input", found.files.at(".in")},
            {"verdict", model::verdict_code(found.result.verdict)},
            {"reason", found.result.reason.word()},
            {"message", found.result.message},
            {"smallest", found.is_smallest}};
  if (found.answer) fields["answer"] = *found.answer;
  if (!found.generator.empty()) fields["generator"] = found.generator;
  if (!repetition.file.empty()) fields["file"] = repetition.file;
  fields["command"] = repetition.file.empty() ? repetition.stress : repetition.run;
  fields["result"] = model::to_json(found.result);
  return object;
}

}  // namespace judge::tools
