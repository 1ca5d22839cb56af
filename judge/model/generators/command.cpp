#include "judge/model/generators/command.hpp"

#include <algorithm>
#include <optional>

#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/model/error.hpp"

namespace judge::model {
namespace {

constexpr std::string_view kSeed = "{seed}";

// Only quotes and backslashes have a meaning: nothing is expanded.
Words shell_words(std::string_view text) {
  Words words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (quote == 0 && base::trim(text.substr(i, 1)).empty()) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    const char next = i + 1 < text.size() ? text[i + 1] : '\0';
    if (letter == '\\' && next != 0 && (quote == 0 || (quote == '"' && (next == '"' || next == '\\')))) {
      words.back() += text[++i];
    } else if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
      quote = quote == 0 ? letter : '\0';
    } else {
      words.back() += letter;
    }
  }
  if (quote != 0) throw PackError("has a quote that is never closed");
  return words;
}

// Returns how many seeds the word has.
int unnumber_seeds(std::string& word) {
  int seeds = 0;
  for (std::size_t at = word.find("{seed"); at != std::string::npos; at = word.find("{seed", at + 1)) {
    const std::size_t after = at + kSeed.size() - 1;
    const std::size_t end = word.find_first_not_of("0123456789", after + 1);
    if (word[after] == ':' && end != std::string::npos && end > after + 1 && word[end] == '}')
      word.erase(after, end - after);
    seeds += word[after] == '}' ? 1 : 0;
  }
  return seeds;
}

std::string command_line(const std::string& program, const Words& arguments) {
  std::string line = base::shell_word(program);
  for (const std::string& word : arguments) line += " " + (word == kSeed ? word : base::shell_word(word));
  return line;
}

}  // namespace

GeneratorCommand GeneratorCommand::parse(const std::string& text) {
  if (text.find('\0') != std::string::npos)
    throw PackError("has a NUL character, which no argument can hold");
  const Words words = shell_words(text);
  if (words.empty() || words[0].empty())
    throw PackError("is empty; name a generator, as in `gen.py 10 {seed}`");
  GeneratorCommand command{words[0], {words.begin() + 1, words.end()}};
  int seeds = 0;
  for (std::string& word : command.arguments) seeds += unnumber_seeds(word);
  if (seeds > 1) throw PackError("has {seed} more than once; draw further numbers from the one seed");
  return command;
}

bool GeneratorCommand::uses_seed() const {
  return std::ranges::any_of(arguments,
                             [](const auto& word) { return word.find(kSeed) != std::string::npos; });
}

std::string GeneratorCommand::misspelt_placeholder() const {
  for (const std::string& argument : arguments_for(0)) {
    const std::size_t brace = argument.find('{');
    if (brace == std::string::npos) continue;
    std::string near = base::suggestion(argument.substr(brace), {"{seed}", "{count}", "{name}"});
    if (!near.empty()) return near;
  }
  return {};
}

Words GeneratorCommand::arguments_for(std::uint32_t seed) const {
  Words words;
  for (const std::string& word : arguments)
    words.push_back(
        base::replace_all(base::replace_all(word, "{name}", kGeneratedName), kSeed, std::to_string(seed)));
  return words;
}

std::string GeneratorCommand::text_for(std::uint32_t seed) const {
  return command_line(program, arguments_for(seed));
}

std::string GeneratorCommand::text() const { return command_line(program, arguments); }

}  // namespace judge::model
