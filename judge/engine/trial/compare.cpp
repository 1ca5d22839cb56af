#include "judge/engine/trial/compare.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <memory>

#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/files.hpp"
#include "judge/base/unicode.hpp"
#include "judge/model/error.hpp"

namespace judge::engine {
namespace {

// At most this many bytes of a token or a line are kept in memory. No number that matters is longer.
constexpr std::size_t kHeld = 4096;
constexpr std::size_t kShown = 200;
// Tokens that share more than this many bytes are quoted around their difference, not from their start.
constexpr std::size_t kLongPrefix = 40;

bool is_blank(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool in_token(int c) { return c != EOF && !is_blank(c); }

bool continues_character(int c) { return (c & 0xC0) == 0x80; }

// About `reach` bytes from each side of a place, in whole characters, with "..." where more is left out.
std::string around(const std::string& before, const std::string& after, std::size_t reach) {
  const std::string text = before + after;
  std::size_t first = before.size() - std::min(before.size(), reach);
  std::size_t last = std::min(text.size(), before.size() + reach);
  while (first > 0 && first < before.size() && continues_character(text[first])) ++first;
  while (last < text.size() && last > before.size() && continues_character(text[last])) --last;
  return (first > 0 ? "..." : "") + text.substr(first, last - first) + (last < text.size() ? "..." : "");
}

// Two texts can look alike and differ, as with a Cyrillic o, so such characters are named by their numbers.
std::string name_lookalikes(std::string_view wanted, std::string_view got) {
  std::size_t at = std::ranges::mismatch(wanted, got).in1 - wanted.begin();
  if (at == wanted.size() || at == got.size()) return {};
  while (at > 0 && continues_character(wanted[at])) --at;
  const base::Character right = base::first_character(wanted.substr(at));
  const base::Character wrong = base::first_character(got.substr(at));
  if (!right.valid || !wrong.valid || (right.length == 1 && wrong.length == 1)) return {};
  return fmt::format(" (U+{:04X} where U+{:04X} should be)", static_cast<unsigned>(wrong.value),
                     static_cast<unsigned>(right.value));
}

class Scanner {
 public:
  explicit Scanner(const fs::path& file) : file_(std::fopen(file.c_str(), "rbe"), std::fclose), path_(file) {
    if (!file_) throw base::FileError(file, errno);
    next_ = read();
  }

  // Ignores a BOM and the CR of each CRLF, so that an answer saved on Windows compares equal.
  void skip_bom_and_cr() {
    crlf_ = true;
    std::array<char, 3> start{};
    start_over();
    const bool bom = std::fread(start.data(), 1, 3, file_.get()) == 3 &&
                     std::string_view(start.data(), 3) == "\xEF\xBB\xBF";
    if (!bom) start_over();
    next_ = read();
  }

  int peek() const { return next_; }
  std::size_t line() const { return line_; }

  void advance() {
    if (mark_.open) extend_mark();
    if (next_ == '\n') {
      ++line_;
      recent_.clear();
    } else {
      if (recent_.size() == kHeld) recent_.erase(0, kHeld - kShown);
      recent_ += static_cast<char>(next_);
    }
    next_ = read();
  }

  void take_into(std::string& token) {
    if (token.size() <= kHeld) token += static_cast<char>(next_);
    advance();
  }

  // Notes the current position as the place where the files differ.
  void mark() {
    mark_.line = line_;
    mark_.at_line_end = next_ == '\n';
    mark_.before.assign(recent_, recent_.size() - std::min(recent_.size(), kShown));
    mark_.after.clear();
    mark_.open = true;
  }
  // As mark, but the end of the file counts as a line of its own.
  void mark_token() {
    mark();
    if (next_ == EOF && !recent_.empty()) mark_ = {.line = line_ + 1};
  }
  std::size_t marked_line() const { return mark_.line; }

  // The part of the marked line around the mark. An empty line is "\n", and the end of the file is empty.
  std::string line_at_mark() {
    while (mark_.open) advance();
    const std::string text = around(mark_.before, mark_.after, kShown / 2 - 5);
    return text.empty() && mark_.at_line_end ? "\n" : text;
  }

  // The part of a long token around the mark, once the token has been read.
  std::string token_at_mark() const {
    const auto end = std::ranges::find_if(mark_.after, is_blank);
    return around(mark_.before, {mark_.after.begin(), end}, kLongPrefix / 2);
  }

 private:
  struct Mark {
    std::size_t line = 1;
    std::string before;
    std::string after;
    bool at_line_end = false;
    bool open = false;  // `after` is still being read
  };

  void extend_mark() {
    mark_.open = next_ != EOF && next_ != '\n' && mark_.after.size() < kShown;
    if (mark_.open) mark_.after += static_cast<char>(next_);
  }

  void start_over() {
    if (std::fseek(file_.get(), 0, SEEK_SET) != 0)
      throw base::HostError("cannot read an answer file from its start");
  }

  int read() {
    const int c = getc_unlocked(file_.get());
    if (c == EOF && ferror_unlocked(file_.get()) != 0) throw base::FileError(path_, errno);
    if (c != '\r' || !crlf_) return c;
    const int after = getc_unlocked(file_.get());
    if (after == '\n') return after;
    std::ungetc(after, file_.get());
    return c;
  }

  base::Stream file_;
  fs::path path_;
  int next_ = EOF;
  std::size_t line_ = 1;
  std::string recent_;
  Mark mark_;
  bool crlf_ = false;
};

std::optional<double> as_number(const std::string& token, const model::Tolerance& tolerance) {
  if (token.size() > kHeld ||
      (tolerance.decimal_only && token.find_first_not_of("0123456789+-.eE") != std::string::npos)) {
    return std::nullopt;
  }
  char* end = nullptr;
  const double number = std::strtod(token.c_str(), &end);
  return end == token.c_str() + token.size() && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

bool is_close(const std::string& got, const std::string& wanted, const model::Tolerance& tolerance) {
  const auto value = as_number(got, tolerance);
  const auto right = as_number(wanted, tolerance);
  if (!value || !right) return false;
  const double error = std::abs(*value - *right);
  return (tolerance.absolute && error <= *tolerance.absolute) ||
         (tolerance.relative && error <= *tolerance.relative * std::abs(*right));
}

// This function and the next return what is wrong, or an empty string.
std::string compare_blanks(Scanner& output, Scanner& answer, const model::Tolerance& tolerance) {
  for (; is_blank(answer.peek()) && output.peek() == answer.peek(); answer.advance()) output.advance();
  if (output.peek() != answer.peek()) {
    output.mark();
    answer.mark();
  }
  if (tolerance.space_sensitive && (is_blank(output.peek()) || is_blank(answer.peek()))) {
    const auto shown = [](int c) {
      return c == EOF ? "the end" : c >= 0x80 ? "a word" : base::quote(std::string(1, static_cast<char>(c)));
    };
    return fmt::format("expected {}, but got {}; white space counts in this problem", shown(answer.peek()),
                       shown(output.peek()));
  }
  while (is_blank(output.peek())) output.advance();
  while (is_blank(answer.peek())) answer.advance();
  return {};
}

// A file that has ended keeps its mark from before the last blanks, if the other file's token is on that same
// line. Both lines are then shown, the shorter and the longer.
void mark_tokens(Scanner& output, Scanner& answer) {
  const bool output_stays = output.peek() == EOF && answer.line() == answer.marked_line();
  const bool answer_stays = answer.peek() == EOF && output.line() == output.marked_line();
  if (!output_stays) output.mark_token();
  if (!answer_stays) answer.mark_token();
}

std::string compare_token(Scanner& output, Scanner& answer, const model::Tolerance& tolerance) {
  const auto fold = [&](int c) { return tolerance.case_sensitive || c < 'A' || c > 'Z' ? c : c - 'A' + 'a'; };
  std::string got;
  std::string wanted;
  std::size_t same = 0;  // characters
  while (in_token(answer.peek()) && fold(output.peek()) == fold(answer.peek())) {
    if (!continues_character(answer.peek())) ++same;
    output.take_into(got);
    answer.take_into(wanted);
  }
  if (!in_token(output.peek()) && !in_token(answer.peek())) return {};
  const bool is_long = got.size() > kLongPrefix;
  if (continues_character(answer.peek())) --same;
  if (got.empty()) {
    mark_tokens(output, answer);
  } else {
    output.mark();
    answer.mark();
  }
  while (in_token(output.peek())) output.take_into(got);
  while (in_token(answer.peek())) answer.take_into(wanted);
  if (got.empty()) return fmt::format("the output ends, but {} should follow", base::quote(wanted));
  if (wanted.empty()) return fmt::format("the output should have ended, but {} follows", base::quote(got));
  if (is_close(got, wanted, tolerance)) return {};
  if (is_long) {
    got = output.token_at_mark();
    wanted = answer.token_at_mark();
  }
  return fmt::format("{}expected {}, but got {}{}",
                     is_long ? fmt::format("at character {} of a word, ", same + 1) : "", base::quote(wanted),
                     base::quote(got), name_lookalikes(wanted, got));
}

}  // namespace

std::optional<Mismatch> compare_output(const fs::path& output_file, const fs::path& answer_file,
                                       const model::Tolerance& tolerance) {
  Scanner output(output_file);
  Scanner answer(answer_file);
  answer.skip_bom_and_cr();
  std::string fault;
  while (fault.empty() && (output.peek() != EOF || answer.peek() != EOF)) {
    fault = compare_blanks(output, answer, tolerance);
    if (fault.empty()) fault = compare_token(output, answer, tolerance);
  }
  if (fault.empty()) return std::nullopt;
  if (const std::string start = base::read_file(answer_file, 2); start == "\xFF\xFE" || start == "\xFE\xFF")
    throw model::PackError(answer_file.string() +
                           ": the answer is in UTF-16, which no program prints; save it as UTF-8");
  if (base::read_file(output_file, 3) == "\uFEFF")
    fault +=
        ". The output starts with a byte order mark; in C#, use `new UTF8Encoding(false)` as its encoding";
  return Mismatch{fmt::format("On line {} of the output: {}.", output.marked_line(), fault),
                  {output.marked_line(), answer.line_at_mark(), output.line_at_mark()}};
}

}  // namespace judge::engine
