#include "judge/cli/manual.hpp"

#include <fmt/format.h>

#include "judge/base/words.hpp"

namespace judge::cli {
namespace {

std::string roff(const std::string& text) {
  return "\\&" + base::replace_all(base::replace_all(base::replace_all(text, "\\", "\\e"), "-", "\\-"), "\n",
                                   "\n\\&");
}

std::string man_section(const Command& command, const std::string& words) {
  std::string text = fmt::format(".SS {}\n{}.\n", roff(words), roff(command.summary));
  for (const Option& option : command.options) {
    const std::string value = option.choices.empty() ? option.placeholder : base::join(option.choices, "|");
    text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(base::replace_all(option.names, ",", ", ")),
                        roff(value), roff(option.help));
  }
  return command.footer.empty() ? text : fmt::format("{}.PP\n.nf\n{}\n.fi\n", text, roff(command.footer));
}

// Each line is what has been typed, a tab, and what may follow.
std::string completion_lines(const Command& command, const std::string& words) {
  std::string text = fmt::format("{}\t{}\n", words.substr(0, words.rfind(' ')), command.name);
  for (const Option& option : command.options) {
    for (const std::string_view name : base::split(option.names, ',')) {
      if (name.starts_with("--")) text += fmt::format("{}\t{}\n", words, name);
      for (const std::string& choice : option.choices) {
        text += fmt::format("{}\t{}\n", name.starts_with('-') ? std::string(name) : words, choice);
      }
    }
  }
  return text;
}

}  // namespace

std::string manual_part(const Command& program, std::string_view kind) {
  std::string text;
  for (Command command : program.subcommands) {
    if (!command.action && command.subcommands.empty()) continue;
    const std::string words = program.name + " " + command.name;
    text += kind == "man" ? man_section(command, words) : completion_lines(command, words);
    command.name = words;
    text += manual_part(command, kind);
  }
  return text;
}

}  // namespace judge::cli
