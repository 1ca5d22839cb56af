#include "judge/model/project/data_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/model/project/file_names.hpp"

namespace judge::model {
namespace {

// They are copied for each test.
constexpr std::uint64_t kMostWritableBytes = 4 << 20;
constexpr std::size_t kMostHints = 2;

std::string_view between_quotes(std::string_view literal) {
  const std::size_t open = literal.find_first_of("\"'`");
  return open == std::string_view::npos ? "" : literal.substr(open + 1, literal.size() - open - 2);
}

std::string file_name_in(std::string_view literal) {
  const std::string_view path = between_quotes(literal);
  return std::string(path.substr(path.find_last_of("/\\") + 1));
}

bool is_input_or_output(const std::string& file_name) {
  const fs::path name = base::lower_case(file_name);
  if (file_name.find(' ') != std::string::npos) return false;
  return is_one_of(name.extension().string(), {".in", ".inp", ".out"}) ||
         (name.extension() == ".txt" && is_one_of(name.stem().string(), {"in", "input", "out", "output"}));
}

std::string hint_at(const Token& token) {
  if (token.text == "freopen") {
    return "calls freopen, but the judge gives the input on stdin and reads the answer from stdout. Remove "
           "the "
           "call, or put it under #ifndef ONLINE_JUDGE.";
  }
  if (token.kind != Token::Kind::string) return {};
  if (is_input_or_output(file_name_in(token.text))) {
    return fmt::format(
        "names the file {}, but the judge gives the input on stdin and reads the answer from stdout.",
        base::quote(between_quotes(token.text)));
  }
  if (!between_quotes(token.text).starts_with("/tmp/")) return {};
  return "names /tmp, which the landlock sandbox does not have. Put temporary files in the working folder.";
}

}  // namespace

void place_data_files(Files& files, const Language& language, const std::string& entry_file) {
  const Words sources = source_text_of(files, language);
  Files data = without_files(files, sources);
  if (data.empty()) return;
  const std::string folder = entry_file.substr(0, entry_file.rfind('/') + 1);
  for (const auto& [name, bytes] : Files(data)) {
    // A program may read input.txt if there is one, and else stdin.
    if (name.starts_with(folder) && !is_input_or_output(fs::path(name).filename()) &&
        is_free_name(files, name.substr(folder.size())))
      files[name.substr(folder.size())] = data[name.substr(folder.size())] = bytes;
  }
  std::set<std::string> named;
  for (const std::string& source : sources) {
    for (const Token& token : tokenize(files.at(source), language.syntax)) {
      if (token.kind == Token::Kind::string) named.insert(file_name_in(token.text));
    }
  }
  std::uint64_t room = kMostWritableBytes;
  for (const auto& [name, bytes] : data) {
    if (!named.contains(fs::path(name).filename()) || bytes.size() > room) continue;
    room -= bytes.size();
    files[std::string(kWritableFolder) + name] = bytes;
  }
}

Words missing_file_hints(const Files& files, const Language& language) {
  Words hints;
  for (const std::string& source : source_text_of(files, language)) {
    int hinted_line = 0;
    for (const Token& token : outside_conditionals(tokenize(files.at(source), language.syntax))) {
      const std::string hint = token.line == hinted_line ? "" : hint_at(token);
      if (hint.empty()) continue;
      hinted_line = token.line;
      const auto says_it = [&](const std::string& earlier) { return earlier.ends_with(hint); };
      if (hints.size() < kMostHints && std::ranges::none_of(hints, says_it))
        hints.push_back(fmt::format("{}:{} {}", source, token.line, hint));
    }
  }
  return hints;
}

}  // namespace judge::model
