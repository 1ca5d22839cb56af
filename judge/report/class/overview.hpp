// What the terminal, the Markdown summary and index.html all say about a graded class.
#pragma once

#include <string>
#include <vector>

#include "judge/course/sheet.hpp"

namespace judge::report {

struct Statistics {
  std::size_t students = 0;
  std::size_t accepted = 0;
  std::size_t missing = 0;
  std::vector<double> grades;  // sorted, blanks left out
  double out_of = 0;           // the highest grade, if there is no maximum

  std::string mean() const;
  std::string median() const;
};
Statistics statistics_of(const course::Sheet& sheet, const std::string& assignment);

// A headed list, in plain text.
struct Section {
  std::string heading;
  std::vector<std::string> lines;
};

// What the instructor should look at, the most pressing first. Empty sections are left out.
// `before` is what the output folder held, if anything.
std::vector<Section> sections_of(const course::Sheet& sheet, const std::optional<course::Sheet>& before);

// For each row that had tests run rather than taken from the cache, a line that says why.
std::vector<std::string> explanation_of(const course::Sheet& sheet);

// Long lists are cut, with a pointer to index.html.
std::string terminal_summary(const course::Sheet& sheet, const std::vector<Section>& sections);
std::string markdown_summary(const course::Sheet& sheet, const std::vector<Section>& sections);

}  // namespace judge::report
