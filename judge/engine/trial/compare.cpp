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

namespace judge::engine {
namespace {

// At most this many bytes of a token or a line are kept in memory. No number that matters is longer.
constexpr std::size_t kHeld = 4096;
constexpr std::size_t kShown = 200;

bool is_blank(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool in_token(int c) { return c != EOF && !is_blank(c); }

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

  // The part of the current line around the current position.
  std::string context() {
    std::string text = recent_.substr(recent_.size() - std::min(recent_.size(), kShown / 2));
    for (; next_ != EOF && next_ != '\n' && text.size() < kShown; next_ = read())
      text += static_cast<char>(next_);
    return text;
  }

 private:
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
  if (tolerance.space_sensitive && (is_blank(output.peek()) || is_blank(answer.peek()))) {
    const auto shown = [](int c) {
      return c == EOF ? "the end" : base::quote(std::string(1, static_cast<char>(c)));
    };
    return fmt::format("expected {}, but got {}; white space counts in this problem", shown(answer.peek()),
                       shown(output.peek()));
  }
  while (is_blank(output.peek())) output.advance();
  while (is_blank(answer.peek())) answer.advance();
  return {};
}

std::string compare_token(Scanner& output, Scanner& answer, const model::Tolerance& tolerance) {
  const auto fold = [&](int c) { return tolerance.case_sensitive || c < 'A' || c > 'Z' ? c : c - 'A' + 'a'; };
  std::string got;
  std::string wanted;
  while (in_token(answer.peek()) && fold(output.peek()) == fold(answer.peek())) {
    output.take_into(got);
    answer.take_into(wanted);
  }
  if (!in_token(output.peek()) && !in_token(answer.peek())) return {};
  while (in_token(output.peek())) output.take_into(got);
  while (in_token(answer.peek())) answer.take_into(wanted);
  if (got.empty()) return fmt::format("the output ends, but {} should follow", base::quote(wanted));
  if (wanted.empty()) return fmt::format("the output should have ended, but {} follows", base::quote(got));
  return is_close(got, wanted, tolerance)
             ? ""
             : fmt::format("expected {}, but got {}", base::quote(wanted), base::quote(got));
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
  return Mismatch{fmt::format("On line {} of the output: {}.", output.line(), fault),
                  {output.line(), answer.context(), output.context()}};
}

}  // namespace judge::engine
