#include "judge/model/project/unbuilt_sources.hpp"

#include <algorithm>

#include "judge/base/words.hpp"
#include "judge/model/language/entry.hpp"
#include "judge/model/project/file_names.hpp"
#include "judge/model/source/imports.hpp"
#include "judge/model/suite/framework.hpp"

namespace judge::model {

bool imports_test_framework(const std::string& text, const Language& language) {
  return std::ranges::any_of(
      find_imports(tokenize(text, language.syntax), language.syntax), [&](const Import& import) {
        // That header is for the code under test.
        return is_import_of(import.name, language.test_imports) && import.name != "gtest/gtest_prod.h";
      });
}

Words own_tests(const Files& files, const Language& language, const std::string& entry, bool needs_main) {
  Words sources = sources_of(files, language);
  if (language.main_function.empty() || sources.size() < 2) return {};
  const Words mains = sources_defining(files, language, language.main_function);
  const std::string named =
      entry.empty() || files.contains(entry) ? entry : entry_file(files, language, entry);
  Words tests;
  std::ranges::copy_if(sources, std::back_inserter(tests), [&](const std::string& name) {
    return imports_test_framework(files.at(name), language);
  });
  // A folder called "test" may well hold the program itself, above all as a Java package.
  const auto is_mavens = [](const std::string& name) {
    return ("/" + name).find("/test/java/") != std::string::npos;
  };
  const bool by_folder =
      language.syntax == Syntax::java
          ? std::ranges::any_of(tests, is_in_test_folder) || std::ranges::any_of(sources, is_mavens)
          : !needs_main || mains.empty() || !std::ranges::all_of(mains, is_in_test_folder);
  for (const std::string& name : sources) {
    // Java's module descriptor requires the framework, and a program runs without a descriptor.
    if (((by_folder && is_in_test_folder(name)) || fs::path(name).filename() == "module-info.java") &&
        std::ranges::count(tests, name) == 0)
      tests.push_back(name);
  }
  std::erase(tests, named);
  const auto is_among_tests = [&](const std::string& name) { return std::ranges::count(tests, name) > 0; };
  const bool takes_every_main = needs_main && !mains.empty() && std::ranges::all_of(mains, is_among_tests);
  return takes_every_main || std::ranges::all_of(sources, is_among_tests) ? Words() : tests;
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
