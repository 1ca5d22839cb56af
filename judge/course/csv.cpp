#include "judge/course/csv.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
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
  // Spaces are kept, unless someone typed one before a quote.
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

struct ByteRange {
  std::size_t start = 0;
  std::size_t end = 0;
};

// Finds parsed cells in the bytes that they came from, without decoding those. Separators and line ends cut
// the bytes into pieces, and a cell is one piece, and one more for each separator or line end in its own
// text.
class CellWalk {
 public:
  CellWalk(std::string_view bytes, const CsvFile& file) : bytes_(bytes), file_(file) {
    if (!file.first_line.empty()) next_row({file.first_line});
  }

  // A blank line gets one range, as if it had an empty cell.
  std::vector<ByteRange> next_row(const CsvRow& row) {
    std::vector<ByteRange> ranges;
    for (const std::string& cell : row.empty() ? CsvRow{""} : row) {
      const std::size_t start = at_;
      for (const char letter : cell) {
        if (letter == file_.separator || letter == '\n') skip_piece(letter);
      }
      const bool is_last = ranges.size() + 1 >= row.size();
      ranges.push_back({start, skip_piece(is_last ? '\n' : file_.separator)});
    }
    return ranges;
  }

  // ASCII is itself in every encoding but UTF-16.
  std::string encoded(std::string_view ascii) const {
    const bool wide = file_.encoding == base::Encoding::utf16le || file_.encoding == base::Encoding::utf16be;
    return wide ? base::encode(ascii, file_.encoding, false) : std::string(ascii);
  }

 private:
  // Moves past the next separator or line end, which must be the `expected` one, and returns where it
  // started.
  std::size_t skip_piece(char expected) {
    for (; at_ < bytes_.size(); at_ += marks_.back().size()) {
      for (const std::string& mark : marks_) {
        if (!bytes_.substr(at_).starts_with(mark)) continue;
        if ((&mark == &marks_.back()) != (expected == file_.separator))
          throw base::UserError(file_.origin + ": cannot be filled in as it is saved; save it as UTF-8");
        return std::exchange(at_, at_ + mark.size());
      }
    }
    return at_ = bytes_.size();
  }

  std::string_view bytes_;
  const CsvFile& file_;
  std::array<std::string, 4> marks_{encoded("\r\n"), encoded("\r"), encoded("\n"),
                                    encoded({&file_.separator, 1})};
  std::size_t at_ = 0;
};

}  // namespace

std::string CsvFile::cell(std::size_t row, std::size_t column) const {
  if (column >= rows[row].size()) return {};
  return std::string(base::trim(base::replace_all(rows[row][column], "\u00a0", " ")));
}

std::string CsvFile::about(std::size_t row, std::string_view remark) const {
  return base::printable(fmt::format("{}: row {}: {}", origin, row + 1, remark));
}

void CsvFile::fail(std::size_t row, std::string_view complaint) const {
  throw base::UserError(about(row, complaint));
}

CsvFile parse_csv(std::string_view bytes, std::string origin, const base::NamedEncoding& encoding) {
  if (base::is_archive(bytes) || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw base::UserError(origin + ": this is a workbook or an archive; save the sheet as CSV");
  }
  const base::Decoded decoded = base::decode(bytes, encoding, origin);
  CsvFile file{.origin = std::move(origin), .encoding = decoded.encoding, .had_bom = decoded.had_bom};
  if (!decoded.is_unicode()) file.encoding_advice = encoding.advice(file.origin);
  std::string text = base::replace_all(base::replace_all(decoded.text, "\r\n", "\n"), "\r", "\n");
  if (base::lower_case(text.substr(0, 4)) == "sep=" && text.find('\n') == 5) {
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
  std::string text;
  for (const CsvRow& row : file.rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text.append(i > 0 ? 1 : 0, file.separator).append(quoted_if_needed(row[i], file.separator));
    }
    text += "\r\n";
  }
  return base::encode(text, base::Encoding::utf8, file.had_bom);
}

std::string with_changed_cells(std::string_view bytes, const CsvFile& file, const CellChanges& changes) {
  CellWalk walk(bytes, file);
  std::string out;
  std::size_t copied = 0;
  for (std::size_t row = 0; row < file.rows.size(); ++row) {
    const std::vector<ByteRange> cells = walk.next_row(file.rows[row]);
    const auto changed = changes.find(row);
    if (changed == changes.end()) continue;
    std::size_t last = cells.size() - 1;
    for (const auto& [column, text] : changed->second) {
      const std::size_t added = column - std::min(column, last);  // the cells that a short row lacks
      const ByteRange range = added == 0 ? cells[column] : ByteRange{cells.back().end, cells.back().end};
      out += bytes.substr(copied, range.start - copied);
      out += walk.encoded(std::string(added, file.separator) + quoted_if_needed(text, file.separator));
      copied = range.end;
      last += added;
    }
  }
  return out.append(bytes.substr(copied));
}

std::string csv_text(std::string_view text) {
  const std::string cell = base::replace_all(base::replace_all(base::printable(text), "\n", " "), "\t", " ");
  const bool formula = base::trim(cell).find_first_of("=+-@") == 0;
  return formula ? "'" + cell : cell;
}

std::optional<double> csv_number(std::string_view cell) {
  std::string text(base::trim(cell));
  // Where both marks occur, the first one parts the thousands.
  const std::size_t first = text.find_first_of(",.");
  const std::size_t last = text.find_last_of(",.");
  if (last == first + 4 && text[first] != text[last]) text.erase(first, 1);
  std::ranges::replace(text, ',', '.');
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
  return number;
}

}  // namespace judge::course
