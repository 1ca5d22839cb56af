#include "judge/course/sheet.hpp"

#include <algorithm>
#include <array>

#include "judge/base/words.hpp"
#include "judge/model/result/result_json.hpp"

namespace judge::course {
namespace {

constexpr std::array<std::string_view, 5> kStatusCodes{"graded", "unreadable", "awaiting_written",
                                                       "judge_error", "missing"};

json::value points_json(std::optional<double> points) { return points ? json::value(*points) : nullptr; }

json::array texts_json(const std::vector<std::string>& texts) {
  json::array array;
  for (const std::string& text : texts) array.emplace_back(text);
  return array;
}

}  // namespace

std::string_view status_code(Status status) { return kStatusCodes.at(static_cast<int>(status)); }

std::string row_label(const Sheet& sheet, const GradeRow& row) {
  return label_of(row.student) + (sheet.assignments.size() > 1 ? ", " + row.assignment : "");
}

void sort_rows(Sheet& sheet) {
  std::ranges::sort(sheet.rows, {}, [&](const GradeRow& row) {
    return std::pair(std::ranges::find(sheet.assignments, row.assignment, &SheetAssignment::name),
                     std::string_view(row.student.id));
  });
}

std::string points_cell(std::optional<double> points) { return points ? base::format_number(*points) : ""; }

json::object to_json(const GradeRow& row) {
  json::array flags;
  for (const model::Flag& flag : row.flags) flags.push_back(to_json(flag));
  json::object object{{"student", row.student.id},
                      {"name", row.student.name},
                      {"email", row.student.email},
                      {"section", row.student.section},
                      {"keys", texts_json(row.student.keys)},
                      {"assignment", row.assignment},
                      {"status", status_code(row.status)}};
  object["out_of"] = points_json(row.out_of);
  object["written"] = points_json(row.written);
  object["partners"] = texts_json(row.partners);
  object["flags"] = flags;
  if (!row.student.encoding_advice.empty()) object["encoding_advice"] = row.student.encoding_advice;
  if (row.late_days) object["late_days"] = *row.late_days;
  if (row.status == Status::missing && !row.grade) return object;
  object.insert({{"raw", points_json(row.raw)},
                 {"penalty", points_json(row.penalty)},
                 {"grade", points_json(row.grade)},
                 {"files", texts_json(row.files)},
                 {"submitted", row.submitted.empty() ? json::value() : json::value(row.submitted)},
                 {"late", row.late},
                 {"notes", texts_json(row.notes)},
                 {"feedback", row.feedback}});
  return object;
}

GradeRow row_from_json(const base::Fields& fields) {
  const auto* status = std::ranges::find(kStatusCodes, fields.text("status"));
  if (status == kStatusCodes.end()) fields.fail("status", "is not a status");
  GradeRow row{.assignment = fields.text("assignment"),
               .student = {.id = fields.required_text("student"),
                           .name = fields.text("name"),
                           .email = fields.text("email"),
                           .section = fields.text("section"),
                           .keys = fields.texts("keys"),
                           .encoding_advice = fields.text("encoding_advice")},
               .status = static_cast<Status>(status - kStatusCodes.begin()),
               .partners = fields.texts("partners"),
               .raw = fields.number("raw"),
               .penalty = fields.number("penalty"),
               .written = fields.number("written"),
               .grade = fields.number("grade"),
               .out_of = fields.number("out_of"),
               .files = fields.texts("files"),
               .submitted = fields.text("submitted"),
               .late = fields.text("late"),
               .notes = fields.texts("notes"),
               .feedback = fields.text("feedback")};
  if (const auto days = fields.number("late_days"))
    row.late_days = static_cast<int>(std::clamp(*days, 0.0, 1e3));
  for (const base::Fields& flag : fields.objects("flags"))
    row.flags.push_back({flag.text("rule"), flag.text("message")});
  return row;
}

json::object to_json(const Sheet& sheet) {
  json::array assignments;
  for (const SheetAssignment& one : sheet.assignments) {
    assignments.push_back({{"name", one.name},
                           {"title", one.title},
                           {"due", one.due},
                           {"gradebook_column", one.gradebook_column}});
  }
  json::array skipped;
  for (const Skipped& one : sheet.skipped) skipped.push_back({{"file", one.file}, {"reason", one.reason}});
  json::array leads;
  for (const Lead& one : sheet.leads)
    leads.push_back({{"a", one.a}, {"b", one.b}, {"similarity", one.similarity}});
  return {{"schema", 1},
          {"title", sheet.title},
          {"layout", sheet.layout},
          {"fingerprint", sheet.fingerprint},
          {"shard", sheet.shard},
          {"shards", sheet.shards},
          {"assignments", assignments},
          {"skipped", skipped},
          {"warnings", texts_json(sheet.warnings)},
          {"teams", texts_json(sheet.teams)},
          {"similar", leads}};
}

Sheet sheet_from_json(const base::Fields& fields) {
  const auto whole = [&](std::string_view key) {
    return static_cast<int>(std::clamp(fields.number(key).value_or(1), 1.0, 1e6));
  };
  Sheet sheet{.title = fields.text("title"),
              .layout = fields.text("layout"),
              .fingerprint = fields.required_text("fingerprint"),
              .shard = whole("shard"),
              .shards = whole("shards"),
              .warnings = fields.texts("warnings"),
              .teams = fields.texts("teams")};
  for (const base::Fields& one : fields.objects("assignments")) {
    sheet.assignments.push_back(
        {one.text("name"), one.text("title"), one.text("due"), one.text("gradebook_column")});
  }
  for (const base::Fields& one : fields.objects("skipped"))
    sheet.skipped.push_back({one.text("file"), one.text("reason")});
  for (const base::Fields& one : fields.objects("similar")) {
    sheet.leads.push_back({one.text("a"), one.text("b"), one.number("similarity").value_or(0)});
  }
  return sheet;
}

void summarise(const model::Result& result, GradeRow& row) {
  row.verdict = result.verdict;
  row.message = result.message.substr(0, 2000);
  for (const model::TestResult& test : result.tests) {
    row.seconds += test.wall_ms / 1000;
    if (test.verdict != model::Verdict::AC || test.marks < 1)
      row.shortfalls.push_back({test.name, test.verdict, std::string(test.reason.word())});
  }
}

}  // namespace judge::course
