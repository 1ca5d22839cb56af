// A result as text for a person at a terminal. Whatever a submission wrote is made printable first.
#pragma once

#include <cstdio>
#include <string>

#include "judge/model/result/result.hpp"
#include "judge/report/style.hpp"

namespace judge::report {

struct TerminalOptions {
  Style style;
  bool transcripts = false;  // every test's dialogue, not only the end of the first failure's
  std::string rerun;         // the command that judged it, to which "--test NAME" is added; may be empty
  bool partial = false;      // only some of the pack's tests were chosen
};

// The table of groups, the first failure in detail, each other failed group in brief, and the verdict.
std::string terminal_report(const model::Result& result, const TerminalOptions& options);

// One test in detail, as the first failure is shown above.
std::string terminal_test(const model::TestResult& test, const TerminalOptions& options);

// At most `most_lines` of the text, under a title. Nothing if the text is empty.
std::string terminal_block(std::string_view title, std::string_view body, std::size_t most_lines,
                           const Style& style);

// On a terminal one line that is rewritten, and erased at the end; elsewhere a plain line for each test.
class Progress {
 public:
  explicit Progress(std::FILE* stream) : stream_(stream), live_(is_terminal(stream)), style_(stream) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void stage(const std::string& name);
  void test(const model::TestResult& test, std::size_t position, std::size_t total);

 private:
  void show(const std::string& line);

  std::FILE* stream_;
  bool live_;
  Style style_;
};

}  // namespace judge::report
