#include "judge/report/class/pages.hpp"

#include <algorithm>
#include <array>

#include "judge/base/files.hpp"
#include "judge/base/url.hpp"
#include "judge/base/words.hpp"
#include "judge/model/result/student_view.hpp"
#include "judge/report/class/failures.hpp"
#include "judge/report/html.hpp"

namespace judge::report {
namespace {

Html figure(std::string_view term, std::string_view value) {
  return value.empty() ? "" : html("<div><dt>{}</dt><dd>{}</dd></div>", term, value);
}

Html histogram(const Statistics& stats) {
  std::array<std::size_t, 10> counts{};
  for (const double grade : stats.grades) {
    ++counts.at(stats.out_of > 0 ? static_cast<std::size_t>(std::clamp(grade * 10 / stats.out_of, 0.0, 9.0))
                                 : 0);
  }
  Html bars;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const std::string from = base::format_number(stats.out_of * static_cast<double>(i) / 10);
    bars += html(
        R"(<li title="{} from {} points up"><b>{}</b><i style="height:{}px"></i><span>{}</span></li>)",
        base::counted(counts.at(i), "student"), from, counts.at(i) > 0 ? std::to_string(counts.at(i)) : "",
        130 * counts.at(i) / std::max<std::size_t>(std::ranges::max(counts), 1), from);
  }
  return html(R"(<div><h3>Score distribution</h3><ol class="histogram">{}</ol></div>)", bars);
}

Html failures_chart(std::string_view heading, const std::vector<CommonFailure>& failures,
                    const Statistics& stats) {
  Html rows;
  for (const CommonFailure& failure : failures) {
    rows += html(
        R"(<code>{0}</code><progress class="bad" value="{1}" max="{2}"></progress><span class="number">{1}</span><small class="muted">{3}</small>)",
        failure.name, failure.students, stats.students - stats.missing, failure.detail);
  }
  return html(R"(<div><h3>{}</h3><div class="failures">{}</div></div>)", heading,
              rows.empty() ? html(R"(<span class="muted">None failed.</span>)") : rows);
}

Html assignment_card(const course::Sheet& sheet, const course::SheetAssignment& assignment) {
  const Statistics stats = statistics_of(sheet, assignment.name);
  const CommonFailures failures = common_failures(sheet, assignment.name);
  return html(
      R"(<section class="card"><div class="row spread"><h2>{}</h2><span class="muted">{}</span></div>
<dl class="stats">{}</dl><div class="charts">{}{}</div></section>
)",
      assignment.name, assignment.title + (assignment.due.empty() ? "" : ", due " + assignment.due),
      figure("Students", std::to_string(stats.students)) +
          figure("Graded", std::to_string(stats.grades.size())) +
          figure("Accepted", std::to_string(stats.accepted)) +
          figure("Missing", std::to_string(stats.missing)) + figure("Mean", stats.mean()) +
          figure("Median", stats.median()) + figure("Out of", base::format_number(stats.out_of)),
      histogram(stats),
      failures_chart("Most-failed tests", failures.by_test, stats) +
          failures_chart("Commonest reasons", failures.by_cause, stats));
}

Html sections_card(const course::Sheet& sheet, const std::vector<Section>& sections) {
  if (sections.empty() && !sheet.has_similarity_page) return "";
  Html out = html(R"(<section class="card"><h2>To look at</h2>)");
  for (const Section& section : sections) {
    out += html(R"(<details{}><summary>{} <span class="muted">{}</span></summary><ul>)",
                section.lines.size() <= 12 ? " open" : "", section.heading, section.lines.size());
    for (const std::string& line : section.lines) out += html(R"(<li class="message">{}</li>)", line);
    out += html("</ul></details>\n");
  }
  if (sheet.has_similarity_page) {
    out +=
        html(R"(<p><a href="{}">The most similar programs, side by side</a></p>)", course::kSimilarityPage);
  }
  return out + html("</section>\n");
}

Html shortfall_links(const course::GradeRow& row) {
  if (row.shortfalls.empty()) return "";
  Html items;
  for (const course::Shortfall& one : row.shortfalls) {
    items += html(R"(<li><a href="{}#test={}">{}</a> <span class="muted">{}</span></li>)",
                  staff_page_path(row), base::percent_encode(one.test), one.test, cause_of(one));
  }
  const auto lost = static_cast<std::size_t>(
      std::ranges::count(row.shortfalls, model::Verdict::AC, &course::Shortfall::verdict));
  Words counts;
  if (lost < row.shortfalls.size())
    counts.push_back(base::counted(row.shortfalls.size() - lost, "test") + " failed");
  if (lost > 0) counts.push_back(base::counted(lost, "test") + " lost marks");
  return html(R"(<details class="shortfalls"{}><summary>{}</summary><ul>{}</ul></details>)",
              row.shortfalls.size() <= 3 ? " open" : "", base::join(counts, ", "), items);
}

Html student_line(const course::GradeRow& row) {
  const bool present = row.status != course::Status::missing;
  const std::string id = row.student.id;
  Html details;
  if (present && row.verdict != model::Verdict::AC) details = row.message.substr(0, row.message.find('\n'));
  details += shortfall_links(row);
  for (const std::string& note : row.notes) details += html(R"(<div class="muted">{}</div>)", note);
  for (const model::Flag& flag : row.flags) details += html(R"(<div class="flag">{}</div>)", flag.message);
  return html(
      R"(<tr><th scope="row">{}<div class="muted">{}</div></th><td>{}</td><td class="number">{}</td><td class="number">{}</td><td class="number">{}</td><td class="number"><b>{}</b></td><td class="when">{}</td><td class="details">{}</td></tr>
)",
      present ? html(R"(<a href="{}">{}</a>)", row.feedback, id) : id, row.student.name,
      present ? html_verdict(row.verdict) : html(R"(<span class="muted">missing</span>)"),
      course::points_cell(row.raw), row.penalty > 0.0 ? course::points_cell(row.penalty) : "",
      course::points_cell(row.written), course::points_cell(row.grade),
      present && row.submitted.empty() ? html(R"(<span class="muted">unknown</span>)")
                                       : row.submitted.substr(0, 16),
      details);
}

Html students_card(const course::Sheet& sheet, const course::SheetAssignment& assignment) {
  Html lines;
  for (const course::GradeRow& row : sheet.rows) {
    if (row.assignment == assignment.name) lines += student_line(row);
  }
  return html(R"(<section class="card"><h2>Grades: {}</h2><div class="scroll"><table>
<thead><tr><th>Student</th><th>Verdict</th><th class="number">Raw</th><th class="number">Penalty</th><th class="number">Written</th><th class="number">Grade</th><th>Submitted</th><th>Details</th></tr></thead>
<tbody>
{}</tbody></table></div></section>
)",
              assignment.name, lines);
}

}  // namespace

std::string index_page(const course::Sheet& sheet, const std::vector<Section>& sections) {
  Html body;
  for (const course::SheetAssignment& assignment : sheet.assignments)
    body += assignment_card(sheet, assignment);
  body += sections_card(sheet, sections);
  for (const course::SheetAssignment& assignment : sheet.assignments)
    body += students_card(sheet, assignment);
  return html_page(sheet.title, body, "class.css");
}

std::string feedback_page(const course::GradeRow& row, const model::StudentResult& result) {
  const std::string grade =
      row.grade ? course::points_cell(row.grade) + (row.out_of ? " / " + course::points_cell(row.out_of) : "")
                : "to come";
  Html card =
      html(R"(<section class="card"><dl class="stats">{}</dl>)",
           figure("Grade", grade) + figure("Raw score", course::points_cell(row.raw)) +
               figure("Penalty", course::points_cell(row.penalty)) +
               figure("Written", course::points_cell(row.written)) + figure("Submitted", row.submitted));
  if (row.raw && result.score &&
      (course::points_cell(row.raw) != course::points_cell(result.score) || row.out_of != result.max_score)) {
    const auto of = [](std::optional<double> most) { return most ? " of " + course::points_cell(most) : ""; };
    card += html(
        R"(<p class="muted scales">The figures here are the assignment’s points{}. Those below are the problem’s own: its {}{} give the raw score of {}.</p>)",
        row.out_of ? ", out of " + course::points_cell(row.out_of) : "", course::points_cell(result.score),
        of(result.max_score), course::points_cell(row.raw));
  }
  for (const std::string& note : row.notes) card += html(R"(<p class="message">{}</p>)", note);
  return html_report(result, row.assignment + ": " + course::label_of(row.student),
                     card + html("</section>"));
}

std::string staff_page_path(const course::GradeRow& row) {
  return "staff" + row.feedback.substr(row.feedback.find('/'));
}

void write_staff_page(const fs::path& folder, const course::GradeRow& row, const model::Result& result) {
  if (row.shortfalls.empty()) return;
  base::write_file(
      folder / staff_page_path(row),
      html_report(result, row.assignment + ": " + course::label_of(row.student),
                  html(R"(<p class="notice warn">For staff only: this page shows secret tests.</p>)")));
}

}  // namespace judge::report
