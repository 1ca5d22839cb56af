// CSV as spreadsheets and course sites save it, and as they read it back.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/base/encoding.hpp"

namespace judge::course {

using CsvRow = std::vector<std::string>;

// The cells, and all that is needed to save them again as they came.
struct CsvFile {
  std::string origin;        // names the file in errors
  std::vector<CsvRow> rows;  // a blank line is a row without cells, so rows count as in a spreadsheet
  char separator = ',';
  std::string line_end = "\r\n";
  std::string first_line;  // Excel's "sep=;", if it was there
  base::Encoding encoding = base::Encoding::utf8;
  bool had_bom = false;

  // Without the spaces around it; empty beyond the end of the row.
  std::string cell(std::size_t row, std::size_t column) const;
  // Throws UserError, naming the file and the row.
  [[noreturn]] void fail(std::size_t row, std::string_view complaint) const;
};

// Finds the encoding and the separator (comma, semicolon, tab or bar). Throws UserError.
CsvFile parse_csv(std::string_view bytes, std::string origin);

// The inverse. Cells are written as they are: pass users' text through csv_text first.
std::string csv_bytes(const CsvFile& file);

// Users' text as a cell that no spreadsheet takes for a formula.
std::string csv_text(std::string_view text);

// "87.5" or "87,5"; none for anything else.
std::optional<double> csv_number(std::string_view cell);

}  // namespace judge::course
