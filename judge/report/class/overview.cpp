#include "judge/report/class/overview.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/report/class/failures.hpp"

namespace judge::report {
namespace {

std::string grade_word(const course::GradeRow& row) {
  return row.grade                               ? base::format_number(*row.grade)
         : row.status == course::Status::missing ? "missing"
                                                 : "blank";
}

Section changes_since(const course::Sheet& before, const course::Sheet& sheet) {
  std::map<std::pair<std::string, std::string>, const course::GradeRow*> earlier;
  for (const course::GradeRow& row : before.rows) earlier[{row.assignment, row.student.id}] = &row;
  Section changes{"Grades changed since the last run"};
  for (const course::GradeRow& row : sheet.rows) {
    if (std::ranges::count(before.assignments, row.assignment, &course::SheetAssignment::name) == 0) continue;
    const auto old = earlier.extract({row.assignment, row.student.id});
    const std::string was = old ? grade_word(*old.mapped()) : "not listed";
    if (was != grade_word(row))
      changes.lines.push_back(
          fmt::format("{}: {}, now {}", course::row_label(sheet, row), was, grade_word(row)));
  }
  for (const auto& [key, row] : earlier) {
    if (std::ranges::count(sheet.assignments, row->assignment, &course::SheetAssignment::name) == 0) continue;
    changes.lines.push_back(
        fmt::format("{}: {}, now not listed", course::row_label(sheet, *row), grade_word(*row)));
  }
  return changes;
}

std::string headline(const course::Sheet& sheet, const course::SheetAssignment& assignment) {
  const Statistics stats = statistics_of(sheet, assignment.name);
  std::string line = fmt::format("{}: {} of {} graded, {} accepted", assignment.name, stats.grades.size(),
                                 base::counted(stats.students, "student"), stats.accepted);
  if (stats.grades.empty()) return line;
  return line + fmt::format("; mean {}, median {}, out of {}", stats.mean(), stats.median(),
                            base::format_number(stats.out_of));
}

std::string one_line(std::string_view text, std::size_t most) {
  const std::string cut = text.size() > most ? std::string(text.substr(0, most)) + "..." : std::string(text);
  return base::replace_all(base::printable(cut), "\n", " ");
}

// Markdown lets a backslash make any punctuation plain, which also keeps addresses from becoming links.
std::string markdown_text(std::string_view text) {
  std::string out;
  for (const char c : one_line(text, 400)) {
    if (std::string_view("\\`*_{}[]<>#+-.!|~&@:$=").find(c) != std::string_view::npos) out += '\\';
    out += c;
  }
  return out;
}

std::string listed_lines(const Section& section, std::size_t most,
                         const std::function<std::string(const std::string&)>& write) {
  std::string out;
  for (std::size_t i = 0; i < std::min(most, section.lines.size()); ++i) out += write(section.lines[i]);
  if (section.lines.size() > most)
    out += write(fmt::format("and {} more, in index.html", section.lines.size() - most));
  return out;
}

std::string failures_table(std::string_view heading, std::string_view details,
                           const std::vector<CommonFailure>& failures) {
  std::string out = failures.empty()
                        ? ""
                        : fmt::format("\n| {} | Students | {} |\n| --- | ---: | --- |\n", heading, details);
  for (const CommonFailure& failure : failures)
    out += fmt::format("| {} | {} | {} |\n", markdown_text(failure.name), failure.students,
                       markdown_text(failure.detail));
  return out;
}

}  // namespace

std::string Statistics::mean() const {
  if (grades.empty()) return "";
  return base::format_number(std::accumulate(grades.begin(), grades.end(), 0.0) /
                             static_cast<double>(grades.size()));
}

std::string Statistics::median() const {
  return grades.empty()
             ? ""
             : base::format_number((grades[(grades.size() - 1) / 2] + grades[grades.size() / 2]) / 2);
}

Statistics statistics_of(const course::Sheet& sheet, const std::string& assignment) {
  Statistics stats;
  for (const course::GradeRow& row : sheet.rows) {
    if (row.assignment != assignment) continue;
    ++stats.students;
    stats.accepted += row.verdict == model::Verdict::AC ? 1 : 0;
    stats.missing += row.status == course::Status::missing ? 1 : 0;
    stats.out_of = std::max(stats.out_of, row.out_of.value_or(row.grade.value_or(0)));
    if (row.grade) stats.grades.push_back(*row.grade);
  }
  std::ranges::sort(stats.grades);
  return stats;
}

std::vector<Section> sections_of(const course::Sheet& sheet, const std::optional<course::Sheet>& before) {
  std::map<course::Status, Section> by_status{
      {course::Status::judge_error, {"Left blank: the judge failed"}},
      {course::Status::unreadable, {"Scored 0, as no program could be made of the files"}},
      {course::Status::awaiting_written, {"Left blank: written points to come"}},
      {course::Status::missing, {"Missing"}}};
  Section flags{"Flags"};
  Section warnings{"Warnings", sheet.warnings};
  for (const course::GradeRow& row : sheet.rows) {
    const std::string label = course::row_label(sheet, row);
    const bool has_cause =
        row.status == course::Status::judge_error || row.status == course::Status::unreadable;
    by_status[row.status].lines.push_back(has_cause ? label + ": " + row.message : label);
    for (const model::Flag& flag : row.flags) {
      // What is wrong with a pack is wrong for every student, so it is said once.
      if (flag.rule != "pack_warning") {
        flags.lines.push_back(label + ": " + flag.message);
      } else if (const std::string line = row.assignment + ": " + flag.message;
                 std::ranges::count(warnings.lines, line) == 0) {
        warnings.lines.push_back(line);
      }
    }
  }
  if (const auto untimed = std::ranges::count(sheet.rows, "unknown", &course::GradeRow::late); untimed > 0) {
    warnings.lines.push_back(fmt::format(
        "No submission time is known for {}, so no penalty was taken; give the times with --times.",
        base::counted(untimed, "grade")));
  }
  for (const course::SheetAssignment& assignment : sheet.assignments) {
    const auto judged = [&](const course::GradeRow& row) {
      return row.assignment == assignment.name && row.raw;
    };
    const auto scored = [&](const course::GradeRow& row) { return judged(row) && row.raw != 0.0; };
    if (std::ranges::count_if(sheet.rows, judged) < 3 || std::ranges::any_of(sheet.rows, scored)) continue;
    warnings.lines.push_back(fmt::format(
        "Nobody scored on {}. Are the problem and the download the right ones?", assignment.name));
  }
  Section leads{"Similar programs: leads for a person to read, not verdicts"};
  for (const course::Lead& lead : sheet.leads)
    leads.lines.push_back(fmt::format("{} and {}: {:.0f}%", lead.a, lead.b, lead.similarity * 100));
  Section skipped{"Files not graded"};
  for (const course::Skipped& one : sheet.skipped) skipped.lines.push_back(one.file + ": " + one.reason);
  std::vector<Section> sections{
      by_status[course::Status::judge_error],
      warnings,
      {"Teams from the roster, whose members share one grade: check that each is a team", sheet.teams},
      by_status[course::Status::unreadable],
      by_status[course::Status::awaiting_written],
      by_status[course::Status::missing],
      before ? changes_since(*before, sheet) : Section{},
      flags,
      leads,
      skipped};
  std::erase_if(sections, [](const Section& section) { return section.lines.empty(); });
  return sections;
}

std::vector<std::string> explanation_of(const course::Sheet& sheet) {
  std::vector<std::string> lines;
  std::size_t cached = 0;
  for (const course::GradeRow& row : sheet.rows) {
    cached += row.tests_cached;
    std::vector<std::string> reasons;
    reasons.reserve(row.tests_run.size());
    for (const auto& [why, count] : row.tests_run)
      reasons.push_back(fmt::format("{} ({})", why, base::counted(count, "test")));
    if (!reasons.empty()) lines.push_back(course::row_label(sheet, row) + ": " + base::join(reasons, ", "));
  }
  lines.push_back(fmt::format("{}{} came from the cache", lines.empty() ? "No test ran; " : "",
                              base::counted(cached, "result")));
  return lines;
}

std::string terminal_summary(const course::Sheet& sheet, const std::vector<Section>& sections) {
  std::string out;
  for (const course::SheetAssignment& assignment : sheet.assignments)
    out += one_line(headline(sheet, assignment), 400) + "\n";
  for (const Section& section : sections) {
    out += "\n" + section.heading + "\n";
    out +=
        listed_lines(section, 20, [](const std::string& line) { return "  " + one_line(line, 400) + "\n"; });
  }
  return out;
}

std::string markdown_summary(const course::Sheet& sheet, const std::vector<Section>& sections) {
  std::string out = fmt::format(
      "## {}\n\n| Assignment | Students | Graded | Accepted | Missing | Mean | Median | Out of |\n"
      "| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |\n",
      markdown_text(sheet.title));
  for (const course::SheetAssignment& assignment : sheet.assignments) {
    const Statistics stats = statistics_of(sheet, assignment.name);
    out += fmt::format("| {} | {} | {} | {} | {} | {} | {} | {} |\n", markdown_text(assignment.name),
                       stats.students, stats.grades.size(), stats.accepted, stats.missing, stats.mean(),
                       stats.median(), base::format_number(stats.out_of));
  }
  // GitHub refuses a summary of more than 1 MiB.
  for (const Section& section : sections) {
    out += "\n### " + section.heading + "\n\n";
    out +=
        listed_lines(section, 50, [](const std::string& line) { return "- " + markdown_text(line) + "\n"; });
  }
  for (const course::SheetAssignment& assignment : sheet.assignments) {
    const CommonFailures failures = common_failures(sheet, assignment.name);
    if (failures.by_cause.empty()) continue;
    out += "\n### Commonest failures: " + markdown_text(assignment.name) + "\n" +
           failures_table("Test", "Reasons", failures.by_test) +
           failures_table("Reason", "Tests", failures.by_cause);
  }
  return out + "\n";
}

}  // namespace judge::report
