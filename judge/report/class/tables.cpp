#include "judge/report/class/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/course/csv.hpp"

namespace judge::report {
namespace {

// XML 1.0 has no way to write most control characters.
void set_text(pugi::xml_node node, const char* attribute, std::string_view text) {
  node.append_attribute(attribute) = base::printable(text).c_str();
}

// Returns the attribute under which such a case is counted, or nothing for one that passed.
const char* add_case(pugi::xml_node suite, const course::GradeRow& row) {
  pugi::xml_node node = suite.append_child("testcase");
  set_text(node, "classname", row.assignment);
  set_text(node, "name", course::label_of(row.student));
  set_text(node, "time", fmt::format("{:.3f}", row.seconds));
  if (row.status == course::Status::missing) {
    set_text(node.append_child("skipped"), "message", "No submission");
    return "skipped";
  }
  const bool judge_failed = row.verdict == model::Verdict::JE;
  if (row.verdict != model::Verdict::AC) {
    const pugi::xml_node fault = node.append_child(judge_failed ? "error" : "failure");
    set_text(fault, "type", model::verdict_code(row.verdict));
    set_text(fault, "message", model::verdict_title(row.verdict));
    fault.text() = base::printable(row.message).c_str();
  }
  const std::string grade = row.grade ? fmt::format("Grade: {}", course::points_cell(row.grade)) : "No grade";
  node.append_child("system-out").text() =
      base::printable(grade + "\n" + base::join(row.notes, "\n")).c_str();
  if (row.verdict == model::Verdict::AC) return nullptr;
  return judge_failed ? "errors" : "failures";
}

}  // namespace

std::string grades_csv(const course::Sheet& sheet) {
  course::CsvFile file{
      .rows = {{"student", "name", "section", "assignment", "status", "verdict", "raw", "penalty", "written",
                "grade", "out_of", "submitted", "late", "partners", "notes"}}};
  for (const course::GradeRow& row : sheet.rows) {
    const bool present = row.status != course::Status::missing;
    std::vector<std::string> notes = row.notes;
    if (row.status == course::Status::unreadable || row.status == course::Status::judge_error)
      notes.push_back(row.message);
    for (const model::Flag& flag : row.flags) notes.push_back(flag.message);
    file.rows.push_back(
        {course::csv_text(row.student.id), course::csv_text(row.student.name),
         course::csv_text(row.student.section), course::csv_text(row.assignment),
         std::string(course::status_code(row.status)),
         std::string(present ? model::verdict_code(row.verdict) : ""), course::points_cell(row.raw),
         course::points_cell(row.penalty), course::points_cell(row.written), course::points_cell(row.grade),
         course::points_cell(row.out_of), present && row.submitted.empty() ? "unknown" : row.submitted,
         row.late, course::csv_text(base::join(row.partners, ", ")),
         course::csv_text(base::join(notes, " "))});
  }
  return course::csv_bytes(file);
}

std::string junit_xml(const course::Sheet& sheet) {
  pugi::xml_document document;
  pugi::xml_node all = document.append_child("testsuites");
  const auto start = [](pugi::xml_node node, const std::string& name) {
    set_text(node, "name", name);
    for (const char* count : {"tests", "failures", "errors", "skipped"}) node.append_attribute(count) = 0;
  };
  start(all, sheet.title);
  for (const course::SheetAssignment& assignment : sheet.assignments) {
    const pugi::xml_node suite = all.append_child("testsuite");
    start(suite, assignment.name);
    const auto count = [&](const char* kind) {
      for (const pugi::xml_node node : {all, suite}) node.attribute(kind) = node.attribute(kind).as_int() + 1;
    };
    for (const course::GradeRow& row : sheet.rows) {
      if (row.assignment != assignment.name) continue;
      count("tests");
      if (const char* kind = add_case(suite, row)) count(kind);
    }
  }
  std::ostringstream out;
  document.save(out, "  ", pugi::format_default, pugi::encoding_utf8);
  return std::move(out).str();
}

std::string late_days_json(const course::Sheet& sheet) {
  json::object all;
  for (const course::GradeRow& row : sheet.rows) {
    if (!row.late_days) continue;
    json::object& entry = all.emplace(row.assignment, json::object{{"late_days_used", json::object()}})
                              .first->value()
                              .as_object();
    if (*row.late_days > 0) entry["late_days_used"].as_object()[row.student.id] = *row.late_days;
  }
  for (const course::GradeRow& row : sheet.rows) {
    if (row.status == course::Status::judge_error) all.erase(row.assignment);
  }
  const auto takes_days = [](const course::GradeRow& row) { return row.late_days.has_value(); };
  return std::ranges::none_of(sheet.rows, takes_days) ? "" : base::to_json_text(all) + "\n";
}

}  // namespace judge::report
