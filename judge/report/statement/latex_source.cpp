#include "judge/report/statement/latex_source.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "judge/base/words.hpp"

namespace judge::report {
namespace {

constexpr std::size_t kMostExpandedBytes = 2 << 20;
constexpr int kDeepestExpansion = 12;

bool is_ascii_letter(char character) { return std::isalpha(static_cast<unsigned char>(character)) != 0; }

bool is_condition(std::string_view name) {
  return name.starts_with("if") && name != "iff" && name != "ifthenelse" && name != "iftoggle";
}

std::string_view take_front(std::string_view& text, std::size_t size) {
  const std::string_view front = text.substr(0, size);
  text.remove_prefix(front.size());
  return front;
}

class MacroExpander {
 public:
  explicit MacroExpander(const std::function<std::string(const std::string&)>& read_input)
      : read_input_(read_input) {}

  void expand(std::string_view text, int depth) {
    spent_ += depth > 0 ? text.size() + 1 : 0;
    if (depth > kDeepestExpansion || spent_ > kMostExpandedBytes) return;
    for (LatexReader reader{text}; !reader.rest.empty();) {
      if (reader.take("%")) {
        take_front(reader.rest, reader.rest.find('\n'));
        if (!reader.rest.starts_with("\n\n")) reader.take("\n");
      } else if (reader.rest[0] == '\\') {
        expand_command(reader, depth);
      } else {
        out += take_front(reader.rest, 1);
      }
    }
  }

  std::string out;

 private:
  struct Macro {
    int arguments = 0;
    std::string body;
  };

  void expand_command(LatexReader& reader, int depth) {
    const std::string_view start = reader.rest;
    const std::string name(reader.command());
    if (name == "newcommand" || name == "renewcommand" || name == "providecommand" || name == "def")
      return define(reader);
    if (name == "input") return expand(read_input_(std::string(reader.argument())), depth + 1);
    if (name == "newif") return void(reader.argument());
    if (name == "ifthenelse" || name == "iftoggle") {
      for (int unshown = 2; unshown > 0; --unshown) reader.argument();
      return;
    }
    if (is_condition(name) && name != "iftrue") return skip_condition(reader);
    if (const auto macro = macros_.find(name); macro != macros_.end())
      return expand(applied(macro->second, reader), depth + 1);
    if (name == "verb") reader.verb_text();
    if (name == "url" || name == "href") reader.argument();
    if (name == "begin") {
      const std::string_view environment = reader.argument();
      if (is_verbatim(environment) || environment == "comment") reader.environment_body(environment);
      if (environment == "comment") return;
    }
    out += start.substr(0, start.size() - reader.rest.size());
  }

  void define(LatexReader& reader) {
    reader.take("*");
    const std::string_view name = base::trim(reader.argument());
    Macro macro{base::parse_integer<int>(reader.optional_argument().value_or("0")).value_or(0)};
    for (; reader.take("#"); ++macro.arguments) reader.argument();
    reader.optional_argument();
    macro.body = reader.argument();
    if (name.starts_with('\\')) macros_[std::string(name.substr(1))] = std::move(macro);
  }

  static std::string applied(const Macro& macro, LatexReader& reader) {
    std::vector<std::string_view> arguments(std::clamp(macro.arguments, 0, 9));
    for (std::string_view& argument : arguments) argument = reader.argument();
    std::string body;
    for (std::size_t i = 0; i < macro.body.size() && body.size() < kMostExpandedBytes; ++i) {
      const auto number = static_cast<std::size_t>(macro.body[i + 1] - '1');
      if (macro.body[i] == '#' && number < arguments.size()) {
        body += arguments[number];
        ++i;
      } else {
        body += macro.body[i];
      }
    }
    return body;
  }

  // Conditions mostly guard solutions, so none holds, and what follows an \else is kept. A command
  // that no \fi closes was no condition.
  static void skip_condition(LatexReader& start) {
    LatexReader reader = start;
    for (int open = 1; open > 0;) {
      if (reader.rest.empty()) return;
      take_front(reader.rest, reader.rest.find('\\'));
      const std::string_view name = reader.command();
      if (is_condition(name)) ++open;
      if (name == "fi" || (name == "else" && open == 1)) --open;
    }
    start = reader;
  }

  const std::function<std::string(const std::string&)>& read_input_;
  std::map<std::string, Macro> macros_;
  std::size_t spent_ = 0;
};

}  // namespace

bool LatexReader::take(std::string_view text) {
  return rest.starts_with(text) && !take_front(rest, text.size()).empty();
}

void LatexReader::skip_spaces() {
  take_front(rest, rest.find_first_not_of(" \t"));
  if (rest.starts_with('\n') && !rest.starts_with("\n\n")) take_front(rest, rest.find_first_not_of(" \t", 1));
}

std::string_view LatexReader::command() {
  take("\\");
  return take_front(rest,
                    std::max<std::size_t>(std::ranges::find_if_not(rest, is_ascii_letter) - rest.begin(), 1));
}

std::string_view LatexReader::argument() {
  skip_spaces();
  const std::string_view start = rest;
  if (rest.starts_with('\\')) return start.substr(0, command().size() + 1);
  if (!take("{")) return take_front(rest, 1);
  for (int open = 1; !rest.empty();) {
    const char next = take_front(rest, rest[0] == '\\' ? 2 : 1)[0];
    open += static_cast<int>(next == '{') - static_cast<int>(next == '}');
    if (open == 0) return start.substr(1, start.size() - rest.size() - 2);
  }
  return start.substr(1);
}

std::optional<std::string_view> LatexReader::optional_argument() {
  LatexReader ahead = *this;
  ahead.skip_spaces();
  if (!ahead.take("[")) return std::nullopt;
  *this = ahead;
  return until("]");
}

std::string_view LatexReader::until(std::string_view end) {
  const std::string_view start = rest;
  while (!rest.empty() && !rest.starts_with(end)) {
    if (rest[0] == '{') {
      argument();
    } else {
      take_front(rest, rest[0] == '\\' ? 2 : 1);
    }
  }
  const std::string_view text = start.substr(0, start.size() - rest.size());
  take(end);
  return text;
}

std::string_view LatexReader::environment_body(std::string_view name) {
  const std::string begin = "\\begin{" + std::string(name) + "}";
  const std::string end = "\\end{" + std::string(name) + "}";
  int open = 1;
  std::size_t at = 0;
  for (; at < rest.size(); ++at) {
    if (rest.substr(at).starts_with(begin) && !is_verbatim(name)) ++open;
    if (rest.substr(at).starts_with(end) && --open == 0) break;
  }
  const std::string_view body = take_front(rest, at);
  take(end);
  return body;
}

std::string_view LatexReader::verb_text() {
  take("*");
  const std::string_view mark = take_front(rest, 1);
  const std::string_view text = take_front(rest, rest.find(mark));
  take(mark);
  return text;
}

bool is_verbatim(std::string_view environment) {
  return environment == "verbatim" || environment == "Verbatim" || environment == "lstlisting" ||
         environment == "minted";
}

std::vector<std::string_view> split_latex(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> pieces;
  std::string_view piece = text;
  for (LatexReader reader{text}; !reader.rest.empty();) {
    const std::string_view here = reader.rest;
    if (here[0] == '{') {
      reader.argument();
    } else if (reader.take("$")) {
      reader.until(reader.take("$") ? "$$" : "$");
    } else if (here[0] == '\\') {
      const std::string_view name = reader.command();
      if (name == "begin") reader.environment_body(reader.argument());
      if (name == "verb") reader.verb_text();
    } else {
      take_front(reader.rest, 1);
    }
    if (here.substr(0, here.size() - reader.rest.size()) != separator) continue;
    pieces.push_back(piece.substr(0, piece.size() - here.size()));
    piece = reader.rest;
  }
  pieces.push_back(piece);
  return pieces;
}

std::string expanded_latex(std::string_view source,
                           const std::function<std::string(const std::string&)>& read_input) {
  MacroExpander expander(read_input);
  expander.expand(source, 0);
  return std::move(expander.out);
}

}  // namespace judge::report
