#include "judge/model/project/data_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <set>

#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/model/project/file_names.hpp"
#include "judge/model/source/imports.hpp"

namespace judge::model {
namespace {

// They are copied for each test.
constexpr std::uint64_t kMostWritableBytes = 4 << 20;
constexpr std::uint64_t kCostOfAName = 16 << 10;  // bounds the number of empty files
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

// The strings in the sources that could be paths, each as the program will have it.
std::set<std::string> paths_written_in(const Files& files, const Language& language) {
  std::set<std::string> paths;
  for (const std::string& source : source_text_of(files, language)) {
    for (const Token& token : tokenize(files.at(source), language.syntax)) {
      if (token.kind != Token::Kind::string || token.text.size() > NAME_MAX) continue;
      const std::string path = base::replace_all(std::string(between_quotes(token.text)), "\\\\", "\\");
      paths.insert(path.starts_with("./") ? path.substr(2) : path);
    }
  }
  return paths;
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
  if (between_quotes(token.text).starts_with("../"))
    return "names a path that starts with ../, but the program starts in the project's top folder.";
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
  std::map<std::string, std::string> by_lower_case;
  for (const auto& [name, bytes] : data) by_lower_case[base::lower_case(name)] = name;
  std::set<std::string> named;
  std::uint64_t copied = 0;
  for (const std::string& written : paths_written_in(files, language)) {
    const std::string path = base::replace_all(written, "\\", "/");
    named.insert(fs::path(path).filename());
    const auto meant = by_lower_case.find(base::lower_case(path));
    if (meant == by_lower_case.end() || is_input_or_output(path) || !is_free_name(files, written)) continue;
    copied += data.at(meant->second).size() + kCostOfAName;
    if (copied <= kMostWritableBytes) files[written] = files.at(meant->second);
  }
  std::uint64_t room = kMostWritableBytes;
  for (const auto& [name, bytes] : data) {
    if (!named.contains(fs::path(name).filename()) || bytes.size() > room) continue;
    room -= bytes.size();
    files[std::string(kWritableFolder) + name] = bytes;
  }
}

Files under_wrapper(const Files& files, const Files& own, const Language& language,
                    const std::string& wrapper) {
  if (wrapper.empty()) return {};
  std::set<std::string> named;
  std::set<std::string> stems;
  for (const auto& [name, bytes] : own) stems.insert(fs::path(name).stem());
  for (const std::string& path : paths_written_in(own, language)) {
    if (path.find('/') != std::string::npos) named.insert(path.substr(0, path.find('/')));
  }
  for (const std::string& source : sources_of(own, language)) {
    const std::vector<Token> tokens = tokenize(own.at(source), language.syntax);
    for (const Import& import : find_imports(tokens, language.syntax)) {
      // `from src.core import x` names the wrapper only if the project has `core`. `import queue` does not.
      const std::vector<std::string_view> parts =
          base::split(import.name, language.syntax == Syntax::c ? '/' : '.');
      const auto is_own = [&](std::string_view part) { return stems.contains(fs::path(part).stem()); };
      if (parts.size() > 1 && std::any_of(parts.begin() + 1, parts.end(), is_own)) named.emplace(parts[0]);
    }
    if (text_at(tokens, 0) == "package") named.emplace(text_at(tokens, 1));
  }
  for (std::string rest = wrapper; !rest.empty(); rest.erase(0, rest.find('/') + 1)) {
    const std::string first = rest.substr(0, rest.find('/'));
    if (!named.contains(first) || !is_free_name(files, first) || stems.contains(first)) continue;
    Files copies;
    for (const auto& [name, bytes] : own) {
      if (files.contains(name)) copies[rest + name] = files.at(name);
    }
    return copies;
  }
  return {};
}

Words named_folders(const Files& files, const Language& language) {
  std::set<std::string> folders;
  for (const std::string& path : paths_written_in(files, language)) {
    for (fs::path part = path; part.has_relative_path() && part.is_relative(); part = part.parent_path()) {
      const std::string folder = (part / "").string();
      const auto below = files.lower_bound(folder);
      if (!folder.starts_with('.') && below != files.end() && below->first.starts_with(folder))
        folders.insert(folder);
    }
  }
  return {folders.begin(), folders.end()};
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
