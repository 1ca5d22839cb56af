#include "judge/tools/authoring/suite_sorting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "judge/base/encoding.hpp"
#include "judge/base/error.hpp"
#include "judge/base/files.hpp"
#include "judge/base/words.hpp"
#include "judge/model/project/file_names.hpp"
#include "judge/model/source/imports.hpp"
#include "judge/model/submission/submission.hpp"
#include "judge/model/suite/declarations.hpp"

namespace judge::tools {
namespace {

using FrameworkKind = model::Framework::Kind;

constexpr std::uint64_t kMostSuiteBytes = 48 << 20;
constexpr std::size_t kMostSuiteFiles = 3000;

std::string leaf_of(const std::string& path) { return fs::path(path).filename(); }

std::string folder_name(const fs::path& folder) {
  return fs::weakly_canonical(fs::absolute(folder) / "x").parent_path().filename();
}

// What some sources say.
struct SourceFacts {
  Words imports;
  std::set<std::string> words;
  std::set<std::string> declared;  // the words after `class`, `def` and the like
  std::string strings;
  std::set<std::string> packages;  // that Java sources are in
};

SourceFacts facts_of(const Files& files, const model::Language& language) {
  SourceFacts facts;
  for (const std::string& name : model::source_text_of(files, language)) {
    const std::string text = base::clean_text(files.at(name));
    const std::vector<model::Token> tokens = model::tokenize(text, language.syntax);
    facts.packages.insert(model::package_of(tokens));
    for (const model::Import& import : model::find_imports(tokens, language.syntax))
      facts.imports.push_back(import.name);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      if (tokens[at].kind == model::Token::Kind::string) facts.strings += tokens[at].text;
      // Java needs no import for an annotation that is named in full.
      if (tokens[at].text == "@" && language.syntax == model::Syntax::java)
        facts.imports.push_back(model::dotted_name_at(tokens, at + 1));
      if (tokens[at].kind != model::Token::Kind::word) continue;
      facts.words.emplace(tokens[at].text);
      if (language.syntax != model::Syntax::python &&
          model::is_one_of(model::text_at(tokens, at - 1), {"class", "interface", "enum", "record"}))
        facts.declared.emplace(tokens[at].text);
    }
    if (language.syntax != model::Syntax::python) continue;
    for (const model::Declaration& one : model::declarations_in(text, language.syntax)) {
      std::size_t at = model::after_annotations(one.tokens);
      if (model::text_at(one.tokens, at) == "async") ++at;
      if (model::is_one_of(model::text_at(one.tokens, at), {"class", "def"}))
        facts.declared.emplace(model::text_at(one.tokens, at + 1));
    }
  }
  return facts;
}

bool has_import(const SourceFacts& facts, const Words& beginnings) {
  return std::ranges::any_of(facts.imports,
                             [&](const std::string& name) { return model::is_import_of(name, beginnings); });
}

// pytest needs no import, and it runs unittest's cases too.
bool is_pytests(const std::string& name, const std::string& bytes) {
  const std::string text = "\n" + base::clean_text(bytes);
  const auto has = [&](const char* part) { return text.find(part) != std::string::npos; };
  return leaf_of(name) == "conftest.py" || leaf_of(name) == "pytest.ini" ||
         (name.ends_with(".py") && (has("\ndef test") || (has("\nclass Test") && has(" def test") &&
                                                          has(" assert ") && !has("TestCase"))));
}

const model::Framework& find_framework(const Files& tests, const model::Languages& languages) {
  Words names;
  for (const model::Framework& framework : model::frameworks()) {
    if (has_import(facts_of(tests, languages.named(framework.languages[0])), framework.imports) ||
        (framework.id == "pytest" &&
         std::ranges::any_of(tests, [](auto& file) { return is_pytests(file.first, file.second); })))
      return framework;
    names.push_back(framework.name);
  }
  throw base::UserError("--tests: no file there uses a test framework that the judge knows: " +
                        base::join(names, ", "));
}

void put_below(Files& files, const std::string& folder) {
  for (auto& [name, text] : std::exchange(files, {})) files[folder + "/" + name] = std::move(text);
}

class SuiteSorting {
 public:
  SuiteSorting(const fs::path& tests, const fs::path& solution, const model::Languages& languages)
      : sorted_{.suite = read_folder(tests, solution), .solution = read_folder(solution, tests)},
        framework_(find_framework(sorted_.suite, languages)),
        language_(languages.named(framework_.languages[0])),
        tests_name_(fs::is_directory(tests) ? folder_name(tests) : ""),
        solution_name_(fs::is_directory(solution) ? folder_name(solution) : "") {
    sorted_.framework = &framework_;
    drop_tests_from_solution();
    for (const std::string& id : framework_.languages) {
      const model::Language& language = languages.named(id);
      const auto present = languages.present_in(sorted_.solution);
      if (sorted_.language == nullptr || std::ranges::count(present, &language) > 0)
        sorted_.language = &language;
    }
    if (model::source_text_of(sorted_.solution, language_).empty())
      throw base::UserError(
          fmt::format("--solution: there is no {} source there, other than tests", language_.name));
  }

  SortedSuite sort() {
    if (framework_.kind == FrameworkKind::python) keep_package_folders();
    set_stubs_apart();
    supply_what_the_solution_needs();
    if (framework_.kind == FrameworkKind::python) name_modules();
    if (framework_.kind == FrameworkKind::java) name_classes();
    return std::move(sorted_);
  }

 private:
  bool is_test(const std::string& name, const std::string& text) const {
    const std::string leaf = leaf_of(name);
    const Words& imports =
        framework_.kind == FrameworkKind::python ? Words{"pytest", "unittest"} : language_.test_imports;
    const bool has_cases =
        framework_.kind != FrameworkKind::python || text.find("def test") != std::string::npos;
    return leaf == "conftest.py" || leaf == framework_.own_header ||
           (leaf.starts_with("test") && is_pytests(name, text)) ||
           (has_cases && has_import(facts_of({{name, text}}, language_), imports));
  }

  void drop_tests_from_solution() {
    std::erase_if(sorted_.solution, [&](const auto& file) { return is_test(file.first, file.second); });
  }

  // `from src.calc import add` names the folder that was given.
  void keep_package_folders() {
    const SourceFacts suite = facts_of(sorted_.suite, language_);
    const auto is_package = [&](const Files& files, const std::string& name) {
      const auto has_it = [&](const auto& file) {
        return file.first == name + ".py" || file.first.starts_with(name + "/");
      };
      const auto imports_it = [&](const std::string& import) {
        return import == name || import.starts_with(name + ".");
      };
      return !name.empty() && std::ranges::none_of(sorted_.solution, has_it) &&
             std::ranges::none_of(files, has_it) && std::ranges::any_of(suite.imports, imports_it);
    };
    if (is_package(sorted_.solution, solution_name_)) put_below(sorted_.solution, solution_name_);
    if (sorted_.suite.contains("__init__.py") || is_package(sorted_.suite, tests_name_))
      put_below(sorted_.suite, tests_name_);
  }

  // Whether a file among the tests stands where the solution's does.
  bool are_twins(const Files::value_type& test, const Files::value_type& own) const {
    if (leaf_of(test.first) != leaf_of(own.first)) return false;
    if (framework_.kind == FrameworkKind::java)
      return facts_of({test}, language_).packages == facts_of({own}, language_).packages;
    if (leaf_of(test.first) == "__init__.py") return test.first == own.first;
    const std::string one = "/" + test.first, other = "/" + own.first;
    return framework_.kind == FrameworkKind::native || one.ends_with(other) || other.ends_with(one);
  }

  void set_stubs_apart() {
    for (const auto& test : Files(sorted_.suite)) {
      const auto& [name, text] = test;
      const auto twin =
          std::ranges::find_if(sorted_.solution, [&](const auto& own) { return are_twins(test, own); });
      if (twin == sorted_.solution.end() || model::source_text_of({{name, ""}}, language_).empty()) continue;
      if (base::clean_text(text) != base::clean_text(twin->second)) sorted_.starter[twin->first] = text;
      sorted_.suite.erase(name);
    }
    // Where the solution is a header alone, the stub may have a source too.
    for (const std::string& name :
         framework_.kind == FrameworkKind::native ? model::sources_of(sorted_.suite, language_) : Words()) {
      const auto is_its_header = [&](const auto& file) {
        return fs::path(file.first).stem() == fs::path(name).stem();
      };
      if (std::ranges::any_of(sorted_.starter, is_its_header) && !is_test(name, sorted_.suite.at(name)))
        sorted_.starter.insert(sorted_.suite.extract(name));
    }
  }

  bool is_needed(const std::string& name, const SourceFacts& facts) const {
    const fs::path path = name;
    if (model::source_text_of({{name, ""}}, language_).empty())
      return facts.strings.find(leaf_of(name)) != std::string::npos;
    if (framework_.kind == FrameworkKind::java)
      return facts.words.contains(path.stem()) && !facts.declared.contains(path.stem());
    return std::ranges::any_of(facts.imports, [&](const std::string& import) {
      if (framework_.kind == FrameworkKind::native)
        return fs::path(import).stem() == path.stem() && fs::path(import).has_extension();
      return import.substr(0, import.find('.')) == path.begin()->stem();
    });
  }

  void supply_what_the_solution_needs() {
    for (Files users = sorted_.solution; !users.empty();) {
      const SourceFacts facts = facts_of(std::exchange(users, {}), language_);
      for (const auto& [name, text] : Files(sorted_.suite)) {
        if (is_needed(name, facts) && !is_test(name, text)) users[name] = sorted_.supplied[name] = text;
      }
      // The suite may read a data file too.
      for (const std::string& name : model::source_text_of(users, language_)) sorted_.suite.erase(name);
    }
  }

  Files students_side() const {
    Files files = sorted_.solution;
    files.merge(Files(sorted_.supplied));
    return files;
  }

  // A module is named by its first package, or else by its file.
  void name_modules() {
    const Files files = students_side();
    const SourceFacts suite = facts_of(sorted_.suite, language_);
    std::set<std::string> imported;
    for (const std::string& import : suite.imports) imported.insert(import.substr(0, import.find('.')));
    std::set<std::string> modules;
    for (const std::string& name : model::sources_of(files, language_)) {
      fs::path top;
      for (const fs::path& part : fs::path(name)) {
        top /= part;
        if (imported.contains(top.stem()) || files.contains(top / "__init__.py")) break;
      }
      const std::string module = top.stem();
      if (!imported.contains(module) && suite.strings.find(module) == std::string::npos) continue;
      modules.insert(module);
      if (name == module + ".py" && sorted_.solution.contains(name)) sorted_.claims.push_back(name);
      const std::string dotted = base::replace_all(
          fs::path(name).lexically_relative(top.parent_path()).replace_extension().string(), "/", ".");
      const auto imports_all = [&](const auto& file) {
        return file.second.find("from " + dotted + " import *") != std::string::npos;
      };
      if (std::ranges::none_of(sorted_.suite, imports_all)) continue;
      for (const std::string& member : facts_of({{name, files.at(name)}}, language_).declared)
        modules.insert(dotted + "." + member);
    }
    if (modules.empty()) {
      throw base::UserError(fmt::format(
          "the tests import none of the solution's files: {}. Give each the name that the tests import.",
          base::first_few(model::sources_of(files, language_))));
    }
    sorted_.provides.assign(modules.begin(), modules.end());
    std::set<std::string> libraries;
    for (const std::string& import : facts_of(files, language_).imports) {
      const std::string package = import.substr(0, import.find('.'));
      const auto has_it = [&](const fs::path& folder) {
        return !package.empty() &&
               (fs::is_directory(folder / package) || fs::exists(folder / (package + ".py")));
      };
      if (!modules.contains(package) && std::ranges::any_of(language_.hides, has_it))
        libraries.insert(package);
    }
    // Its arrays cross by value, so the student's side needs it too.
    if (facts_of(sorted_.suite, language_).words.contains("numpy")) libraries.insert("numpy");
    sorted_.libraries.assign(libraries.begin(), libraries.end());
  }

  void name_classes() {
    const SourceFacts suite = facts_of(sorted_.suite, language_);
    std::ranges::set_intersection(facts_of(students_side(), language_).declared, suite.words,
                                  std::back_inserter(sorted_.provides));
    if (sorted_.provides.empty()) throw base::UserError("the tests use none of the solution's classes");
    std::erase_if(sorted_.suite, [](const auto& file) {
      return leaf_of(file.first).ends_with("-wrapper.jar") || leaf_of(file.first) == "module-info.java";
    });
  }

  SortedSuite sorted_;
  const model::Framework& framework_;
  const model::Language& language_;
  std::string tests_name_;
  std::string solution_name_;
};

}  // namespace

Files read_folder(const fs::path& folder, const fs::path& other) {
  if (!fs::is_directory(folder)) return {{folder.filename(), base::read_user_file(folder)}};
  return base::blaming<base::UserError>(
      [&] {
        Files files;
        std::uint64_t bytes = 0;
        for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
          const std::string name = entry->path().lexically_relative(folder);
          std::error_code absent;
          const bool is_build_folder =
              entry->is_directory() &&
              (fs::exists(entry->path() / "CMakeCache.txt") || fs::exists(entry->path() / "pyvenv.cfg"));
          if (is_build_folder || model::is_litter(entry->is_directory() ? name + "/x" : name) ||
              fs::equivalent(*entry, other, absent)) {
            entry.disable_recursion_pending();
          } else if (entry->is_regular_file()) {
            bytes += entry->file_size();
            if (bytes > kMostSuiteBytes || files.size() == kMostSuiteFiles) {
              throw base::UserError(fmt::format(
                  "{} holds more than {} or {} files; give a folder with only what the tests need",
                  folder.string(), base::format_bytes(kMostSuiteBytes), kMostSuiteFiles));
            }
            files[name] = base::read_file(*entry);
          }
        }
        return files;
      },
      folder);
}

SortedSuite sort_suite(const fs::path& tests, const fs::path& solution, const model::Languages& languages) {
  return SuiteSorting(tests, solution, languages).sort();
}

}  // namespace judge::tools
