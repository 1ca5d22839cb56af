#include "judge/engine/suite/secret_messages.hpp"

#include <algorithm>

#include "judge/base/words.hpp"
#include "judge/model/source/imports.hpp"

namespace judge::engine {
namespace {

constexpr std::size_t kMostErrors = 8;
constexpr std::ptrdiff_t kLinesForStaff = 12;
constexpr std::size_t kLongestError = 300;

// The errors that a wrong or missing declaration gives.
const Words kShownErrors{"not a member",
                         "not declared",
                         "not been declared",
                         "no matching",
                         "no match for",
                         "no member",
                         "does not name",
                         "arguments to function",
                         "convert",
                         "conversion",
                         "within this context",
                         "incomplete type",
                         "No such file",
                         "undefined reference",
                         "multiple definition",
                         "ambiguous",
                         "cannot bind",
                         "discards qualifiers",
                         "deleted function",
                         "not a template",
                         "redefinition",
                         "cannot find symbol",
                         "cannot be applied",
                         "incompatible types",
                         "no suitable",
                         " access in ",
                         "does not exist",
                         "static context",
                         "unreported exception",
                         "never thrown",
                         "not public",
                         "does not take parameters",
                         "not abstract",
                         "does not override",
                         "cannot be dereferenced",
                         "void",
                         "bad operand"};

const std::set<std::string>& compilers_words() {
  static const Words list = base::words_of(
      "a abstract access accessed actual aka allowed ambiguous and applicable applied argument arguments as "
      "bad be been "
      "binary bind body call can cannot caught class constructor context conversion convert converted "
      "corresponding "
      "could declared definition deleted dereferenced did differ directory discards does exception exist few "
      "file find "
      "for formal found from function given has here implement in incompatible incomplete initialization "
      "invalid is "
      "it length lists location lossy lvalue many match matching mean member method mismatch multiple must "
      "name named "
      "never No no non not of operand operands operator or outside overloaded override package parameters "
      "passing "
      "possible private protected public qualifiers reason redefinition reference referenced required rvalue "
      "scope "
      "statement static such suitable supertype symbol take template the this thrown to too try type types "
      "undefined "
      "unreported use variable was within you are "
      "bool boolean byte char const double enum float int long short signed struct unsigned void allocator "
      "array "
      "basic_string char_traits initializer_list map optional pair set size_t std string string_view vector "
      "java lang "
      "util Boolean Character Double Integer List Long Map Object Set String c cc cpp h hh hpp");
  static const std::set<std::string> words(list.begin(), list.end());
  return words;
}

bool is_word_character(char one) { return std::isalnum(static_cast<unsigned char>(one)) != 0 || one == '_'; }

std::string only_known_words(std::string text, const std::set<std::string>& names) {
  for (const char* mark : {"‘", "’", "`"}) text = base::replace_all(std::move(text), mark, "'");
  for (const char* spelled :
       {"std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >",
        "std::__cxx11::basic_string<char>"})
    text = base::replace_all(std::move(text), spelled, "std::string");
  text = base::replace_all(std::move(text), "[abi:cxx11]", "");
  std::string kept;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    end = at + 1;
    while (is_word_character(text[at]) && end < text.size() && is_word_character(text[end])) ++end;
    if (text[at] == '"') end = std::min(text.rfind('"') + 1, text.size());
    const std::string piece = text.substr(at, end - at);
    if (names.contains(piece) || compilers_words().contains(piece) ||
        (piece.size() == 1 &&
         std::string_view(" ':;,.<>()[]{}*&?=-+!/~").find(piece) != std::string_view::npos)) {
      kept += piece;
    } else if (!kept.ends_with("...")) {
      kept += "...";
    }
  }
  return kept.substr(0, kLongestError);
}

}  // namespace

std::string without_secrets(std::string_view output, const std::set<std::string>& names) {
  Words errors;
  for (const std::string_view line : base::split(output, '\n')) {
    const auto has = [&](std::string_view sign) { return line.find(sign) != std::string_view::npos; };
    std::size_t start = has(" error: ") ? line.find(" error: ") + 8 : std::string_view::npos;
    start = std::min({start, line.find("undefined reference"), line.find("multiple definition")});
    // The compiler indents the source lines that it quotes.
    if (start == std::string_view::npos || line.starts_with(' ') || has("static assertion") ||
        std::ranges::none_of(kShownErrors, has))
      continue;
    const std::string_view said = line.substr(start, line.find("; .", start) - start);
    const std::string error =
        "error: " + only_known_words(std::string(said.substr(0, 4 * kLongestError)), names);
    if (errors.size() < kMostErrors && std::ranges::count(errors, error) == 0) errors.push_back(error);
  }
  return base::join(errors, "\n");
}

void add_words_of(const Program& program, std::set<std::string>& names) {
  for (const std::string& name : model::source_text_of(program.files, program.language)) {
    for (const model::Token& token : model::tokenize(program.files.at(name), program.language.syntax)) {
      if (token.kind == model::Token::Kind::word) names.emplace(token.text);
    }
  }
}

CompileError without_secrets(const CompileError& error, const std::set<std::string>& names) {
  const std::string shown = without_secrets(error.output, names);
  std::string message = error.message;
  if (error.reason == model::JudgeReason::compile_error) {
    message =
        "The secret tests do not compile with it" +
        (shown.empty() ? "." : shown.substr(0, shown.find('\n')).substr(std::string_view("error").size())) +
        "\nCheck its names, parameters and return types against the assignment.";
  }
  CompileError hidden(error.reason, message, shown);
  const std::vector<std::string_view> lines = base::split(error.output, '\n');
  hidden.for_staff =
      base::join({lines.begin(), lines.begin() + std::min(std::ssize(lines), kLinesForStaff)}, "\n");
  return hidden;
}

}  // namespace judge::engine
