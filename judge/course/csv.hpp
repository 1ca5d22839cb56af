// CSV as spreadsheets and course sites save it, and as they read it back.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/base/encoding.hpp"

namespace judge::course {

using CsvRow = std::vector<std::string>;

struct CsvFile {
  std::string origin;        // names the file in errors
  std::vector<CsvRow> rows;  // a blank line is a row without cells, so rows count as in a spreadsheet
  char separator = ',';
  std::string first_line;  // Excel's "sep=;", if it was there
  base::Encoding encoding = base::Encoding::utf8;
  bool had_bom = false;
  std::string encoding_advice;  // NamedEncoding::advice; empty if the file is UTF-8 or UTF-16

  // Without the spaces around it; empty beyond the end of the row.
  std::string cell(std::size_t row, std::size_t column) const;
  // A sentence that starts with the file and the row.
  std::string about(std::size_t row, std::string_view remark) const;
  // Throws that as a UserError.
  [[noreturn]] void fail(std::size_t row, std::string_view complaint) const;
};

// Finds the encoding and the separator (comma, semicolon, tab or bar). Throws UserError.
CsvFile parse_csv(std::string_view bytes, std::string origin, const base::NamedEncoding& encoding = {});

// A new file in UTF-8. Cells are written as they are: pass users' text through csv_text first.
std::string csv_bytes(const CsvFile& file);

// ASCII text for some cells, by row and then by column.
using CellChanges = std::map<std::size_t, std::map<std::size_t, std::string>>;

// The bytes that `file` was parsed from, with those cells replaced and every other byte as it was. Throws
// UserError if the cells cannot be found in the bytes, as where a separator's byte is part of a letter.
std::string with_changed_cells(std::string_view bytes, const CsvFile& file, const CellChanges& changes);

// Users' text as a cell that no spreadsheet takes for a formula.
std::string csv_text(std::string_view text);

// "87.5", "87,5", "1,000.00" or "1.000,00"; none for anything else.
std::optional<double> csv_number(std::string_view cell);

}  // namespace judge::course
