#include "judge/tools/authoring/statement_files.hpp"

#include <algorithm>
#include <regex>
#include <vector>

#include "judge/base/files.hpp"
#include "judge/base/words.hpp"

namespace judge::tools {
namespace {

bool is_statement(const fs::path& name) {
  static const std::regex pattern(R"(problem(\.[a-z]{2,3}(-[A-Za-z]{2,4})?)?\.(md|tex|pdf))");
  // These have a language's form, but are none.
  const Words not_languages{".sol", ".ans", ".key", ".old", ".bak"};
  return std::regex_match(name.string(), pattern) &&
         std::ranges::count(not_languages, name.stem().extension().string()) == 0;
}

// A statement may show its solution under a condition, which is no reason to hand that out.
bool is_solution(const fs::path& name) {
  return std::ranges::any_of(name, [](const fs::path& part) {
    return base::lower_case(part.string()).starts_with("solution") && part.extension() != ".png" &&
           part.extension() != ".jpg" && part.extension() != ".svg";
  });
}

std::string without_spans(std::string text, std::string_view start, std::string_view end) {
  for (std::size_t at = text.find(start); at != std::string::npos; at = text.find(start, at))
    text.erase(at, std::min(text.find(end, at + start.size()), text.size() - end.size()) + end.size() - at);
  return text;
}

// The file's text, less its comments and what TeX shows only under a condition. Empty for a kind of file that
// refers to no other.
std::string referring_text(const fs::path& file) {
  if (file.extension() == ".md") return without_spans(base::read_text(file), "<!--", "-->");
  if (std::ranges::count(Words{".tex", ".sty", ".cls", ".tikz", ".pdf_tex"}, file.extension().string()) == 0)
    return {};
  const std::string whole = base::replace_all(base::read_text(file), "\\%", "");
  std::string text;
  for (const std::string_view line : base::split(whole, '\n'))
    text.append(line.substr(0, line.find('%'))) += '\n';
  for (const char* condition : {"\\iffalse", "\\ifdefined", "\\ifsol", "\\ifshow", "\\ifanswer"})
    text = without_spans(std::move(text), condition, "\\fi");
  return without_spans(std::move(text), "\\begin{comment}", "\\end{comment}");
}

// Whether the text has the name as a link or an argument, and not merely in a sentence. TeX may leave out the
// ending, and the folder if it has a \graphicspath.
bool refers_to(const std::string& text, const fs::path& name) {
  const auto has = [&](const std::string& piece) { return text.find(piece) != std::string::npos; };
  for (const std::string start : {"{", "(", "\"", "'", "<", "]: ", "./"}) {
    if (has(start + name.string()) || has(start + base::replace_all(name, " ", "%20"))) return true;
  }
  const std::string bare = fs::path(name).replace_extension();
  const bool is_picture_or_tex =
      std::ranges::count(Words{".tex", ".sty", ".cls", ".pdf", ".png", ".jpg", ".jpeg", ".eps", ".svg"},
                         name.extension().string()) > 0;
  if (is_picture_or_tex && (has("{" + bare + "}") || has("./" + bare + "}"))) return true;
  return name.has_parent_path() && has("\\graphicspath") && refers_to(text, name.filename());
}

}  // namespace

std::set<fs::path> statement_files(const fs::path& folder) {
  std::set<fs::path> chosen;
  if (!fs::is_directory(folder)) return chosen;
  std::vector<fs::path> unread;
  std::vector<fs::path> others;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const fs::path name = entry.path().lexically_relative(folder);
    if (entry.is_regular_file() && !is_solution(name)) (is_statement(name) ? unread : others).push_back(name);
  }
  while (!unread.empty()) {
    const std::string text = referring_text(folder / *chosen.insert(unread.back()).first);
    unread.pop_back();
    const auto referred =
        std::ranges::partition(others, [&](const fs::path& name) { return !refers_to(text, name); });
    unread.insert(unread.end(), referred.begin(), referred.end());
    others.erase(referred.begin(), referred.end());
  }
  return chosen;
}

}  // namespace judge::tools
