#include "judge/course/worksheet.hpp"

#include <algorithm>

#include "judge/base/aliases.hpp"

namespace judge::course {
namespace {

// The cells of that column below the headings, in rows that name someone.
Words cells_below(const CsvFile& file, std::size_t header, std::size_t column) {
  Words cells;
  for (std::size_t row = header + 1; row < file.rows.size(); ++row) {
    if (!file.cell(row, Worksheet::kParticipant).empty()) cells.push_back(file.cell(row, column));
  }
  return cells;
}

// Half of the cells are enough, so that a row of totals or one edited cell does not hide the shape.
template <class Fits>
bool mostly(const Words& cells, Fits fits) {
  return !cells.empty() && 2 * std::ranges::count_if(cells, fits) >= std::ssize(cells);
}

// One word for "Participant", and then a number.
bool holds_participants(const Words& cells) {
  const auto word_in = [](const std::string& cell) {
    return cell.substr(0, cell.find_last_not_of("0123456789") + 1);
  };
  return mostly(cells, [&](const std::string& cell) {
    const std::string word = word_in(cell);
    return !word.empty() && word != cell && word == word_in(cells[0]);
  });
}

// A date and time has a space and at least eight digits, which no grade has.
bool looks_like_time(const std::string& cell) {
  return cell.find(' ') != std::string::npos &&
         std::ranges::count_if(cell, [](char c) { return c >= '0' && c <= '9'; }) >= 8;
}

bool is_time_or_dash(const std::string& cell) { return cell == "-" || looks_like_time(cell); }

// What stands before the bracket in "Last modified (grade)"; empty if there is no bracket.
std::string before_bracket(const std::string& heading) {
  const std::size_t bracket = std::min(heading.find('('), heading.find("（"));
  return bracket == std::string::npos ? "" : heading.substr(0, bracket);
}

// The first of two columns of times whose headings differ only in their brackets.
std::optional<std::size_t> submitted_column(const CsvFile& file, std::size_t header) {
  std::map<std::string, std::size_t> columns;
  for (std::size_t column = 0; column < file.rows[header].size(); ++column) {
    const std::string start = before_bracket(file.cell(header, column));
    const Words cells = cells_below(file, header, column);
    if (start.empty() || !mostly(cells, is_time_or_dash)) continue;
    if (columns.contains(start)) return columns[start];
    if (std::ranges::any_of(cells, looks_like_time)) columns[start] = column;
  }
  return std::nullopt;
}

bool holds_ranges(const Words& cells) {
  return mostly(cells, [](const std::string& cell) {
    return csv_number(cell) || cell.find('\n') != std::string::npos;
  });
}

}  // namespace

std::optional<Worksheet> find_worksheet(const CsvFile& file, std::size_t header) {
  if (!holds_participants(cells_below(file, header, Worksheet::kParticipant))) return std::nullopt;
  const std::optional<std::size_t> submitted = submitted_column(file, header);
  if (!submitted) return std::nullopt;
  for (const std::size_t back : {2, 3}) {
    if (*submitted < back + 3) break;  // the participant, the status and the grade come before the range
    const std::size_t range = *submitted - back;
    if (holds_ranges(cells_below(file, header, range))) return Worksheet{range - 1, range, *submitted};
  }
  return std::nullopt;
}

}  // namespace judge::course
