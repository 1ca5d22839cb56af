#include "judge/model/suite/suite.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "judge/base/digest.hpp"
#include "judge/base/encoding.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"
#include "judge/model/source/lexer.hpp"

namespace judge::model {
namespace {

// A checkout that changes line ends leaves the cases as they were.
std::string digest_of_text(Files files) {
  for (auto& [name, text] : files) text = base::clean_text(text);
  return base::digest_files(files);
}

bool has_word(std::string_view text, std::string_view word) {
  const auto is_letter = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    if (!is_letter(at - 1) && !is_letter(at + word.size())) return true;
  }
  return false;
}

// Sources are named without their endings in imports, and a header stands for the source beside it.
bool names_file(std::string_view text, const fs::path& file) {
  const std::string ending = file.extension();
  if (ending == ".py" || ending == ".java") return has_word(text, file.stem().string());
  const bool is_source = is_one_of(ending, {".c", ".cc", ".cpp", ".cxx"});
  return has_word(text, file.filename().string()) ||
         (is_source &&
          (has_word(text, file.stem().string() + ".h") || has_word(text, file.stem().string() + ".hpp")));
}

bool is_code(const fs::path& file) {
  return is_one_of(file.extension().string(),
                   {".py", ".java", ".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp"});
}

bool is_setting(const fs::path& file, const std::string& text) {
  return file.extension() == ".jar" || text.find("RUN_ALL_TESTS") != std::string::npos ||
         is_one_of(file.filename().string(), {"conftest.py", "__init__.py", "pytest.ini", "pyproject.toml",
                                              "setup.cfg", "tox.ini", "junit-platform.properties"});
}

}  // namespace

bool SuiteCase::is_named_by(std::string_view pattern) const {
  return names_case(pattern, name) || names_case(pattern, file);
}

std::string UnitSuite::fingerprint() const {
  return base::digest({framework->id, base::join(provides, "\n"), base::join(flags, "\n"),
                       base::join(operators, " "), whole->digest, for_open_cases->digest,
                       base::join(for_open_cases->with_secrets, "\n"),
                       fmt::format("{} {} {} {}", same_process, include_disabled, cases_are_stale,
                                   whole->with_secrets.size())});
}

std::string cases_file_text(const std::vector<SuiteCase>& cases, const Words& operators, const Files& files) {
  Words lines;
  for (const SuiteCase& one : cases) {
    json::object entry{{"name", one.name}, {"file", one.file}};
    if (one.id != one.name) entry["id"] = one.id;
    lines.push_back(base::to_json_text(entry));
  }
  return fmt::format("{{\"suite\": \"{}\", \"operators\": {}, \"cases\": [\n{}\n]}}\n", digest_of_text(files),
                     base::to_json_text(json::array(operators.begin(), operators.end())),
                     base::join(lines, ",\n"));
}

void read_cases_file(std::string_view text, const std::string& origin, const Files& files, UnitSuite& suite) {
  const json::value value = base::parse_json_with_unique_keys(text, origin);
  const base::Fields fields(value, origin);
  fields.allow_only({"suite", "operators", "cases"});
  suite.operators = fields.texts("operators");
  std::set<std::string> ids;
  for (const base::Fields& entry : fields.objects("cases")) {
    entry.allow_only({"name", "file", "id"});
    const std::string name = entry.required_text("name");
    const SuiteCase& one = suite.cases.emplace_back(entry.text("id", name), name, entry.text("file"));
    if (!ids.insert(one.id).second) entry.fail("name", "repeats " + base::quote(name));
  }
  if (suite.cases.empty()) fields.fail("cases", "is empty; run `judge generate` on the pack");
  suite.cases_are_stale = fields.text("suite") != digest_of_text(files);
}

Files files_needed_by(const Words& wanted, const Files& all, const Words& files_with_cases) {
  Files needed;
  Words unread;
  const auto add = [&](const std::string& name) {
    if (all.contains(name) && needed.emplace(name, all.at(name)).second) unread.push_back(name);
  };
  for (const std::string& name : wanted) add(name);
  for (const auto& [name, text] : all) {
    if (is_setting(name, text) && std::ranges::count(files_with_cases, name) == 0) add(name);
  }
  while (!unread.empty()) {
    const std::string text = base::clean_text(all.at(unread.back()));
    unread.pop_back();
    for (const auto& [name, other] : all) {
      if (!needed.contains(name) && names_file(text, name)) add(name);
    }
  }
  return needed;
}

std::string data_left_behind(const Files& needed, const Files& all) {
  std::string sources;
  for (const auto& [name, text] : needed) {
    if (is_code(name)) sources += base::clean_text(text);
  }
  // With every quotation mark as a slash, "cases" and 'data/cases/*' both hold /cases/.
  std::ranges::replace_if(sources, [](char one) { return one == '"' || one == '\''; }, '/');
  const auto has = [&](const std::string& text) { return sources.find(text) != std::string::npos; };
  for (const auto& [name, text] : all) {
    if (needed.contains(name) || is_code(name)) continue;
    const fs::path file(name);
    const std::string ending = file.extension();
    if (!ending.empty() && (has("*" + ending + "/") || has("/" + ending + "/"))) return name;
    for (const fs::path& folder : file.parent_path()) {
      if (has("/" + folder.string() + "/")) return name;
    }
  }
  return {};
}

bool names_case(std::string_view pattern, std::string_view name) {
  std::string glob;
  for (const char one : pattern) glob += one == '*' ? std::string("*") : std::string{'\\', one};
  const std::string text(name);
  for (const char* before : {"", "*[:./]"}) {
    for (const char* after : {"", "[:./[]*"}) {
      if (::fnmatch((before + glob + after).c_str(), text.c_str(), 0) == 0) return true;
    }
  }
  return false;
}

}  // namespace judge::model
