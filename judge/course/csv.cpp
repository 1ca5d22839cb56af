#include "judge/course/csv.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <utility>

#include "judge/base/archive.hpp"
#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"

namespace judge::course {
namespace {

struct ParsedRows {
  std::vector<CsvRow> rows;
  CsvRow current;
  bool unclosed_quote = false;
};

ParsedRows parse_rows(std::string_view text, char separator) {
  ParsedRows parsed;
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  csv_set_delim(&parser, separator);
  // Spaces are kept, so that an export goes back as it came, unless someone typed one before a quote.
  if (text.find(std::string{separator, ' ', '"'}) == std::string_view::npos) {
    csv_set_space_func(&parser, [](unsigned char) { return 0; });
  }
  const auto end_cell = [](void* bytes, std::size_t size, void* into) {
    static_cast<ParsedRows*>(into)->current.emplace_back(size > 0 ? static_cast<char*>(bytes) : "", size);
  };
  const auto end_row = [](int, void* into) {
    auto* self = static_cast<ParsedRows*>(into);
    self->rows.push_back(std::exchange(self->current, {}));
  };
  csv_parse(&parser, text.data(), text.size(), end_cell, end_row, &parsed);
  // Strict mode is turned on only for the end of the file. A stray quote inside a cell is text, but a quote
  // left open would swallow rows.
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  parsed.unclosed_quote = csv_fini(&parser, end_cell, end_row, &parsed) != 0;
  csv_free(&parser);
  return parsed;
}

// The separator under which most rows have one and the same number of cells, and then the most cells.
char likeliest_separator(std::string_view text) {
  char best = ',';
  std::pair<std::size_t, std::size_t> best_fit;
  for (const char separator : {'\t', ';', ',', '|'}) {
    std::map<std::size_t, std::size_t> rows_by_width;
    for (const CsvRow& row : parse_rows(text.substr(0, 1 << 16), separator).rows) ++rows_by_width[row.size()];
    for (const auto& [width, rows] : rows_by_width) {
      if (width < 2 || std::pair(rows, width) <= best_fit) continue;
      best_fit = {rows, width};
      best = separator;
    }
  }
  return best;
}

std::string quoted_if_needed(const std::string& cell, char separator) {
  if (cell.find_first_of(std::string{separator, '"', '\n', '\r'}) == std::string::npos) return cell;
  std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
  csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
  return quoted;
}

}  // namespace

std::string CsvFile::cell(std::size_t row, std::size_t column) const {
  if (column >= rows[row].size()) return {};
  return std::string(base::trim(base::replace_all(rows[row][column], "\u00a0", " ")));
}

void CsvFile::fail(std::size_t row, std::string_view complaint) const {
  throw base::UserError(fmt::format("{}: row {}: {}", origin, row + 1, complaint));
}

CsvFile parse_csv(std::string_view bytes, std::string origin) {
  if (base::is_archive(bytes) || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw base::UserError(origin + ": this is a workbook or an archive; save the sheet as CSV");
  }
  const base::Decoded decoded = base::decode(bytes);
  CsvFile file{.origin = std::move(origin), .encoding = decoded.encoding, .had_bom = decoded.had_bom};
  const std::size_t first_end = decoded.text.find_first_of("\r\n");
  if (first_end != std::string::npos && decoded.text.compare(first_end, 2, "\r\n") != 0) {
    file.line_end = decoded.text.substr(first_end, 1);
  }
  std::string text = base::clean_text(decoded.text);
  if (base::lower_case(text.substr(0, 4)) == "sep=" && first_end == 5) {
    file.first_line = text.substr(0, 5);
    file.separator = text[4];
    text.erase(0, 6);
  } else {
    file.separator = likeliest_separator(text);
  }
  ParsedRows parsed = parse_rows(text, file.separator);
  if (parsed.unclosed_quote) file.fail(parsed.rows.size(), "a quote is opened and never closed");
  file.rows = std::move(parsed.rows);
  return file;
}

std::string csv_bytes(const CsvFile& file) {
  std::string text = file.first_line.empty() ? "" : file.first_line + file.line_end;
  for (const CsvRow& row : file.rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text.append(i > 0 ? 1 : 0, file.separator).append(quoted_if_needed(row[i], file.separator));
    }
    text += file.line_end;
  }
  return base::encode(text, file.encoding, file.had_bom);
}

std::string csv_text(std::string_view text) {
  const std::string cell = base::replace_all(base::replace_all(base::printable(text), "\n", " "), "\t", " ");
  const bool formula = base::trim(cell).find_first_of("=+-@") == 0;
  return formula ? "'" + cell : cell;
}

std::optional<double> csv_number(std::string_view cell) {
  const std::string text = base::replace_all(std::string(base::trim(cell)), ",", ".");
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
  return number;
}

}  // namespace judge::course
