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

// One word for "Participant" in every cell, and then a number.
bool holds_participants(const Words& cells) {
  const auto word_in = [](const std::string& cell) {
    return cell.substr(0, cell.find_last_not_of("0123456789") + 1);
  };
  return !cells.empty() && std::ranges::all_of(cells, [&](const std::string& cell) {
    const std::string word = word_in(cell);
    return !word.empty() && word != cell && word == word_in(cells[0]);
  });
}

// A dash, or a date and time, which has at least seven digits.
bool is_time_or_dash(const std::string& cell) {
  return cell == "-" || std::ranges::count_if(cell, [](char c) { return c >= '0' && c <= '9'; }) >= 7;
}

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
    if (start.empty() || !std::ranges::all_of(cells_below(file, header, column), is_time_or_dash)) continue;
    if (const auto [first, is_new] = columns.emplace(start, column); !is_new) return first->second;
  }
  return std::nullopt;
}

bool holds_one_range(const Words& cells) {
  return std::ranges::count(cells, cells[0]) == std::ssize(cells) &&
         (csv_number(cells[0]) || cells[0].find('\n') != std::string::npos);
}

}  // namespace

std::optional<Worksheet> find_worksheet(const CsvFile& file, std::size_t header) {
  if (!holds_participants(cells_below(file, header, Worksheet::kParticipant))) return std::nullopt;
  const std::optional<std::size_t> submitted = submitted_column(file, header);
  if (!submitted) return std::nullopt;
  for (const std::size_t back : {2, 3}) {
    if (*submitted < back + 3) break;  // the participant, the status and the grade come before the range
    const std::size_t range = *submitted - back;
    if (holds_one_range(cells_below(file, header, range))) return Worksheet{range - 1, range, *submitted};
  }
  return std::nullopt;
}

}  // namespace judge::course
