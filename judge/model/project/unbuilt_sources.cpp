#include "judge/model/project/unbuilt_sources.hpp"

#include <algorithm>

#include "judge/base/words.hpp"
#include "judge/model/language/entry.hpp"
#include "judge/model/project/file_names.hpp"
#include "judge/model/source/imports.hpp"

namespace judge::model {
namespace {

bool imports_test_framework(const std::string& text, const Language& language) {
  return std::ranges::any_of(
      find_imports(tokenize(text, language.syntax), language.syntax), [&](const Import& import) {
        return std::ranges::any_of(language.test_imports, [&](const std::string& start) {
          return ("/" + import.name).find("/" + start) != std::string::npos;
        });
      });
}

}  // namespace

Words own_tests(const Files& files, const Language& language, const std::string& entry, bool needs_main) {
  Words sources = sources_of(files, language);
  if (language.main_function.empty() || sources.size() < 2) return {};
  const Words mains = sources_defining(files, language, language.main_function);
  const std::string named =
      entry.empty() || files.contains(entry) ? entry : entry_file(files, language, entry);
  // A folder or a Java package called "test" may well hold the program itself.
  const auto is_program = [&](const std::string& name) {
    return name == named || (language.syntax == Syntax::java && fs::path(name).stem() == "Main");
  };
  const bool by_folder = !needs_main || mains.empty() || !std::ranges::all_of(mains, is_in_test_folder);
  Words tests;
  for (const std::string& name : sources) {
    const bool is_test =
        (by_folder && is_in_test_folder(name)) || imports_test_framework(files.at(name), language);
    // Java's module descriptor requires the framework, and a program runs without a descriptor.
    if ((is_test && !is_program(name)) || fs::path(name).filename() == "module-info.java")
      tests.push_back(name);
  }
  const auto is_among_tests = [&](const std::string& name) { return std::ranges::count(tests, name) > 0; };
  return std::ranges::all_of(sources, is_among_tests) ? Words() : tests;
}

Words other_mains(const Files& files, const Language& language, const std::string& entry,
                  const Words& usual) {
  if (language.main_function.empty() || language.entry != Language::Entry::none) return {};
  Words mains = sources_defining(files, language, language.main_function);
  const Words chosen =
      std::ranges::count(mains, entry) > 0 ? Words{entry} : likeliest_mains(mains, files, language, usual);
  if (chosen.size() != 1) return {};
  std::erase(mains, chosen[0]);
  return mains;
}

}  // namespace judge::model
