#include "judge/course/gradebook.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/unicode.hpp"
#include "judge/base/words.hpp"

namespace judge::course {
namespace {

// Blackboard writes "Maze [Total Pts: 100 Score] |9001", and for a total "[Total Pts: up to 250 Score]".
constexpr std::string_view kBlackboardMark = " [total pts: ";

// Canvas writes "Maze (9001)", and Moodle "Assignment: Maze (Real)".
std::string title_in(std::string heading) {
  if (const std::size_t mark = base::lower_case(heading).rfind(kBlackboardMark); mark != std::string::npos)
    return base::lower_case(heading.substr(0, mark));
  if (heading.ends_with(')')) heading.erase(std::min(heading.rfind(" ("), heading.size()));
  if (heading.starts_with("Assignment: ")) heading.erase(0, 12);
  return base::lower_case(heading);
}

// Totals, and the other forms in which Moodle shows a grade, cannot be imported.
bool is_computed(const std::string& heading) {
  const std::string lower = base::lower_case(heading);
  const auto has = [&](const char* words) { return lower.find(words) != std::string::npos; };
  return std::ranges::any_of(
      std::initializer_list<const char*>{
          "current score", "current points",  "current grade",     "final score", "final points",
          "final grade",   "override score",  "override grade",    "total (",     "(percentage)",
          "(letter)",      "(feedback)",      "[total pts: up to", "last access", "availability",
          "child course",  "last downloaded", "root account",      "institution", "department"},
      has);
}

bool is_excused(const std::string& cell) {
  return base::lower_case(cell) == "ex" || base::lower_case(cell) == "excused";
}

// Whether a cell holds a grade such as "B+" or "Pass".
bool is_word_grade(const std::string& cell) {
  return !csv_number(cell) && !is_excused(cell) && !squashed(cell).empty() && squashed(cell) != "na" &&
         squashed(cell) != "needsgrading" && squashed(cell) != "inprogress";
}

}  // namespace

Gradebook::Gradebook(std::string_view bytes, std::string origin, const base::NamedEncoding& encoding)
    : source_(bytes),
      table_(parse_people_table(bytes, std::move(origin), encoding)),
      people_(table_.people),
      decimal_commas_(has_decimal_commas()) {
  if (table_.people.empty()) throw base::UserError(table_.file.origin + ": lists nobody");
  const std::vector<std::string>& keys = table_.people.front().keys;
  if (table_.worksheet) {
    worksheet_grade_ = table_.worksheet->grade;
  } else if (!keys.empty() && keys.back().starts_with(participant_key(""))) {
    worksheet_grade_ = table_.column({"grade", "bewertung", "note", "calificación"});
  }
  with_changed_cells(source_, table_.file, {});  // refuses now what could not be written after the grading
}

std::size_t Gradebook::column_for(const Assignment& assignment, const std::string& title) const {
  if (worksheet_grade_ && assignment.gradebook_column.empty()) return *worksheet_grade_;
  std::vector<std::size_t> open;
  std::vector<std::string> choices;
  for (std::size_t column = 0; column < table_.file.rows[table_.header].size(); ++column) {
    if (!heading(column).empty() &&
        base::composed(heading(column)) == base::composed(assignment.gradebook_column))
      return column;
    if (table_.identity.contains(column) || heading(column).empty() || is_computed(heading(column))) continue;
    open.push_back(column);
    choices.push_back('"' + base::printable(heading(column)) + '"');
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
  const std::string& advice = table_.file.encoding_advice;
  throw base::UserError(
      fmt::format("{}: cannot tell which column is for {}. Name it with --column, or as \"gradebook_column\" "
                  "in the course file. {}{}",
                  table_.file.origin, named ? assignment.gradebook_column : assignment.name,
                  choices.empty() ? "It has no assignments: make one on the site, and export again."
                                  : "The columns are: " + base::join(choices, ", "),
                  advice.empty() ? "" : ". " + advice));
}

std::string Gradebook::stated_maximum(std::size_t column, std::size_t row) const {
  if (column == worksheet_grade_) {
    if (table_.worksheet) return table_.file.cell(row, table_.worksheet->range);
    const auto stated =
        table_.column({"maximum grade", "bestwertung", "note maximale", "calificación máxima"});
    return stated ? table_.file.cell(row, *stated) : "";
  }
  const std::string title = base::lower_case(heading(column));
  if (const std::size_t mark = title.rfind(kBlackboardMark); mark != std::string::npos) {
    const std::size_t start = mark + kBlackboardMark.size();
    const Words words = base::words_of(title.substr(start, title.find(']', start) - start));
    if (words.empty()) return "";
    return words.back() == "percentage" ? "100" : words.front();
  }
  const auto labels_it = [](const std::string& cell) { return squashed(cell) == "pointspossible"; };
  for (std::size_t other = table_.header + 1; other < table_.file.rows.size(); ++other) {
    if (std::ranges::any_of(table_.file.rows[other], labels_it)) return table_.file.cell(other, column);
  }
  return "";
}

// A worksheet has a scale in the place of its maximum.
Words Gradebook::scale_labels(std::size_t column) const {
  if (column != worksheet_grade_) return {};
  const bool headed_so =
      table_.column({"scale", "skala", "bewertungsskala", "barème", "escala"}) == column + 1;
  const std::string labels = table_.file.cell(table_.rows.front(), column + 1);
  if (labels.empty() || (!headed_so && labels.find('\n') == std::string::npos)) return {};
  const std::vector<std::string_view> lines = base::split(labels, '\n');
  return {lines.begin(), lines.end()};
}

std::optional<std::size_t> Gradebook::row_of(const Person& student) const {
  const Person* found = people_.counterpart(student);
  if (found == nullptr) return std::nullopt;
  return table_.rows[found - people_.people().data()];
}

bool Gradebook::has_decimal_commas() const {
  for (const CsvRow& row : table_.file.rows) {
    for (const std::string& cell : row) {
      const std::size_t mark = cell.find_last_of(",.");
      if (mark != std::string::npos && cell.size() - mark != 4 && csv_number(cell)) return cell[mark] == ',';
    }
  }
  return false;
}

void Gradebook::note(std::size_t column, const std::string& text) {
  add_once(notes_, fmt::format("Gradebook column \"{}\": {}.", heading(column), text));
}

double Gradebook::maximum(std::size_t column, std::size_t row) const {
  const std::string stated = stated_maximum(column, row);
  // Canvas writes at most two decimals, so three digits after a comma are thousands.
  const bool has_thousands = column != worksheet_grade_ && !decimal_commas_ && stated.size() > 4 &&
                             stated.find(',') == stated.size() - 4;
  return csv_number(has_thousands ? base::replace_all(stated, ",", "") : stated).value_or(0);
}

double Gradebook::scaled(std::size_t column, std::size_t row, const GradebookEntry& entry) {
  const std::string stated = stated_maximum(column, row);
  const double most = maximum(column, row);
  const double out_of = entry.out_of.value_or(0);
  if (out_of <= 0) {
    note(column, "the grades have no maximum, so they are not scaled; check that they fit the column");
  } else if (most <= 0) {
    note(column,
         fmt::format("its maximum cannot be read{}, so the grades are unscaled, out of {}; check that the "
                     "site has the same maximum",
                     stated.empty() ? " from this export" : " from " + base::quote(stated),
                     base::format_number(out_of)));
  } else if (most != out_of) {
    note(column, fmt::format("grades out of {} are scaled to its maximum of {}", base::format_number(out_of),
                             base::format_number(most)));
    return *entry.grade * (most / out_of);
  }
  return *entry.grade;
}

void Gradebook::fill_cell(std::size_t column, std::size_t row, const GradebookEntry& entry) {
  const std::string before = table_.file.cell(row, column);
  if (is_excused(before)) return note(column, label_of(entry.student) + " is excused, and stays so");
  const double grade = scaled(column, row, entry);
  const std::optional<double> old = csv_number(before);
  if (old ? base::format_number(*old) != base::format_number(grade) : is_word_grade(before))
    note(column, fmt::format("{} had {}, and now has {}", label_of(entry.student), before,
                             base::format_number(grade)));
  filled_[row][column] = base::replace_all(fmt::format("{:.2f}", grade), ".", decimal_commas_ ? "," : ".");
}

std::vector<std::string> Gradebook::fill(std::size_t column, const std::vector<GradebookEntry>& entries) {
  if (const Words labels = scale_labels(column); !labels.empty()) {
    note(column,
         fmt::format("it uses a scale ({}), and Moodle takes no other grade for it, so nothing is filled in; "
                     "have the assignment graded in points, and export again",
                     base::join(labels, ", ")));
    return std::exchange(notes_, {});
  }
  if (is_computed(heading(column))) note(column, "the site computes this column, and will not import it");
  for (const std::size_t row : table_.rows) {
    if (!is_word_grade(table_.file.cell(row, column))) continue;
    note(column,
         fmt::format("it holds {}, so it may use a scale or letters; check that the site takes points for it",
                     base::quote(table_.file.cell(row, column))));
    break;
  }
  std::map<std::size_t, std::vector<const GradebookEntry*>> by_row;
  for (const GradebookEntry& entry : entries) {
    if (!entry.grade) continue;
    if (const auto row = row_of(entry.student)) {
      by_row[*row].push_back(&entry);
    } else {
      people_.explain_mismatch(entry.student, notes_);
      const double most = maximum(column, table_.rows.front());
      const double scale = most > 0 && entry.out_of > 0.0 ? most / *entry.out_of : 1;
      note(column, fmt::format("no row is surely that of {}; enter {} by hand", label_of(entry.student),
                               base::format_number(*entry.grade * scale)));
    }
  }
  for (const auto& [row, claimants] : by_row) {
    if (claimants.size() == 1) {
      fill_cell(column, row, *claimants[0]);
    } else {
      note(column, fmt::format("{} and {} both fit row {}, so it is left as it was",
                               label_of(claimants[0]->student), label_of(claimants[1]->student), row + 1));
    }
  }
  return std::exchange(notes_, {});
}

}  // namespace judge::course
