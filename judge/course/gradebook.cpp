#include "judge/course/gradebook.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "judge/base/error.hpp"
#include "judge/base/words.hpp"

namespace judge::course {
namespace {

// Canvas writes "Maze (9001)", and Moodle "Assignment: Maze (Real)".
std::string title_in(std::string heading) {
  if (heading.ends_with(')')) heading.erase(std::min(heading.rfind(" ("), heading.size()));
  if (heading.starts_with("Assignment: ")) heading.erase(0, 12);
  return base::lower_case(heading);
}

// Totals, and the other forms in which Moodle shows a grade, cannot be imported.
bool is_computed(const std::string& heading) {
  const std::string lower = base::lower_case(heading);
  const auto has = [&](const char* words) { return lower.find(words) != std::string::npos; };
  return std::ranges::any_of(
      std::initializer_list<const char*>{"current score", "current points", "current grade", "final score",
                                         "final points", "final grade", "override score", "override grade",
                                         "total (", "(percentage)", "(letter)", "(feedback)",
                                         "last downloaded", "root account", "institution", "department"},
      has);
}

}  // namespace

Gradebook::Gradebook(std::string_view bytes, std::string origin)
    : table_(parse_people_table(bytes, std::move(origin))), people_(table_.people) {
  if (table_.people.empty()) throw base::UserError(table_.file.origin + ": lists nobody");
  const std::vector<std::string>& keys = table_.people.front().keys;
  if (!keys.empty() && keys.back().starts_with(participant_key(""))) {
    worksheet_grade_ = table_.column({"grade", "bewertung", "note", "calificación"});
  }
}

std::size_t Gradebook::column_for(const Assignment& assignment, const std::string& title) const {
  if (worksheet_grade_ && assignment.gradebook_column.empty()) return *worksheet_grade_;
  std::vector<std::size_t> open;
  std::vector<std::string> choices;
  for (std::size_t column = 0; column < table_.file.rows[table_.header].size(); ++column) {
    if (!heading(column).empty() && heading(column) == assignment.gradebook_column) return column;
    if (table_.identity.contains(column) || heading(column).empty() || is_computed(heading(column))) continue;
    open.push_back(column);
    choices.push_back('"' + heading(column) + '"');
  }
  const bool named = !assignment.gradebook_column.empty();
  for (const std::string& wanted :
       named ? std::vector{assignment.gradebook_column} : std::vector{assignment.name, title}) {
    const auto fits = [&](std::size_t column) { return same_name(title_in(heading(column)), wanted); };
    if (std::ranges::count_if(open, fits) == 1) return *std::ranges::find_if(open, fits);
  }
  // A lone column under another title is this assignment's only if it holds no grades yet.
  const auto is_graded = [&](std::size_t row) {
    return csv_number(table_.file.cell(row, open[0])).has_value();
  };
  if (!named && open.size() == 1 && std::ranges::none_of(table_.rows, is_graded)) return open[0];
  throw base::UserError(
      fmt::format("{}: cannot tell which column is for {}. Name it with --column, or as \"gradebook_column\" "
                  "in the course file. {}",
                  table_.file.origin, named ? assignment.gradebook_column : assignment.name,
                  choices.empty() ? "It has no assignments: make one on the site, and export again."
                                  : "The columns are: " + base::join(choices, ", ")));
}

std::optional<double> Gradebook::maximum(std::size_t column, std::size_t row) const {
  if (column == worksheet_grade_) {
    const auto stated =
        table_.column({"maximum grade", "bestwertung", "note maximale", "calificación máxima"});
    return stated ? csv_number(table_.file.cell(row, *stated)) : std::nullopt;
  }
  const auto labels_it = [](const std::string& cell) {
    return base::lower_case(base::trim(cell)) == "points possible";
  };
  for (std::size_t other = table_.header + 1; other < table_.file.rows.size(); ++other) {
    if (std::ranges::any_of(table_.file.rows[other], labels_it))
      return csv_number(table_.file.cell(other, column));
  }
  return std::nullopt;
}

std::optional<std::size_t> Gradebook::row_of(const Person& student) const {
  const Person* found = people_.counterpart(student);
  if (found == nullptr) return std::nullopt;
  return table_.rows[found - people_.people().data()];
}

bool Gradebook::has_decimal_commas() const {
  for (const CsvRow& row : table_.file.rows) {
    for (const std::string& cell : row) {
      const std::size_t mark = cell.find_first_of(",.");
      if (mark != std::string::npos && cell.size() - mark != 4 && csv_number(cell)) return cell[mark] == ',';
    }
  }
  return false;
}

std::vector<std::string> Gradebook::fill(std::size_t column, const std::vector<GradebookEntry>& entries) {
  std::vector<std::string> notes;
  const auto note = [&](const std::string& text) {
    const std::string whole = fmt::format("Gradebook column \"{}\": {}.", heading(column), text);
    if (std::ranges::find(notes, whole) == notes.end()) notes.push_back(whole);
  };
  if (is_computed(heading(column))) note("the site computes this column, and will not import it");
  std::map<std::size_t, std::vector<const GradebookEntry*>> by_row;
  for (const GradebookEntry& entry : entries) {
    if (!entry.grade) continue;
    if (const auto row = row_of(entry.student)) {
      by_row[*row].push_back(&entry);
    } else {
      note(fmt::format("no row is surely that of {}; enter {} by hand", label_of(entry.student),
                       base::format_number(*entry.grade)));
    }
  }
  const bool commas = has_decimal_commas();
  for (const auto& [row, claimants] : by_row) {
    const GradebookEntry& entry = *claimants.front();
    const std::string before = table_.file.cell(row, column);
    if (claimants.size() > 1) {
      note(fmt::format("{} and {} both fit row {}, so it is left as it was", label_of(entry.student),
                       label_of(claimants[1]->student), row + 1));
      continue;
    }
    if (base::lower_case(before) == "ex" || base::lower_case(before) == "excused") {
      note(label_of(entry.student) + " is excused, and stays so");
      continue;
    }
    double grade = *entry.grade;
    if (const auto most = maximum(column, row); most > 0.0 && entry.out_of > 0.0 && most != entry.out_of) {
      grade *= *most / *entry.out_of;
      note(fmt::format("grades out of {} are scaled to its maximum of {}", base::format_number(*entry.out_of),
                       base::format_number(*most)));
    }
    if (const auto old = csv_number(before); old && base::format_number(*old) != base::format_number(grade)) {
      note(fmt::format("{} had {}, and now has {}", label_of(entry.student), before,
                       base::format_number(grade)));
    }
    CsvRow& cells = table_.file.rows[row];
    cells.resize(std::max(cells.size(), column + 1));
    cells[column] = base::replace_all(fmt::format("{:.2f}", grade), ".", commas ? "," : ".");
  }
  return notes;
}

}  // namespace judge::course
