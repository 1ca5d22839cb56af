// Reads LaTeX source: its commands, arguments and environments, and the text that is left once comments are
// dropped and macros expanded. Nothing fails: what is not closed lasts to the end.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge::report {

// Each method takes what it returns off the front of `rest`.
struct LatexReader {
  std::string_view rest;

  bool take(std::string_view text);
  void skip_spaces();
  std::string_view command();   // at a backslash: the name, which is letters or one other character
  std::string_view argument();  // a group without its braces, a command or one character
  std::optional<std::string_view> optional_argument();
  std::string_view until(std::string_view end);  // passes over escaped characters; `end` is taken too
  std::string_view environment_body(std::string_view name);  // after its \begin{name}
  std::string_view verb_text();                              // after \verb
};

bool is_verbatim(std::string_view environment);

// Splits at each `separator`, such as "&" or "\\item", that is in no group, environment or maths.
std::vector<std::string_view> split_latex(std::string_view text, std::string_view separator);

// Without comments and conditional text, with each \input read and each \newcommand expanded. Expansion stops
// at a limit, so that a macro which calls itself ends.
std::string expanded_latex(std::string_view source,
                           const std::function<std::string(const std::string&)>& read_input);

}  // namespace judge::report
