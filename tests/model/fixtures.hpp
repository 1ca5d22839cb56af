// Small packs on disk, and other things that the tests of several rooms start from.
#pragma once

#include <gmock/gmock.h>

#include <cstdlib>

#include "judge/model/language/language.hpp"
#include "judge/model/pack/pack.hpp"

namespace judge::fixtures {

inline const std::string kModern = "problem_format_version: 2025-09\n";
inline const std::string kModernScoring = kModern + "type: scoring\n";

// The files, an empty problem.yaml unless they have one, and an input and an answer for each test.
inline Files pack_files(Files files, const Words& tests = {"secret/1"}) {
  files.try_emplace("problem.yaml");
  for (const std::string& test : tests) {
    files.try_emplace("data/" + test + ".in");
    files.try_emplace("data/" + test + ".ans");
  }
  return files;
}

// Those files, loaded as the pack "sum". They last as long as it does.
inline model::Pack pack_of(const Files& files, const Words& tests = {"secret/1"}) {
  const auto home = std::make_shared<base::TempDir>();
  base::write_tree(home->path() / "sum", pack_files(files, tests));
  model::Pack pack = model::load_pack(home->path() / "sum");
  pack.unpacked = home;
  return pack;
}

inline Words names_of(const Files& files) {
  Words names;
  for (const auto& [name, bytes] : files) names.push_back(name);
  return names;
}

inline Words tests_of(const model::Pack& pack) {
  Words names;
  for (const model::TestCase& test : pack.tests) names.push_back(test.name);
  return names;
}

// The message of the `Error` that `act` throws, or nothing if it returns.
template <class Error>
std::string refusal(const std::function<void()>& act) {
  try {
    act();
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

// The bundled languages, whatever the user's own languages.json says.
inline const model::Languages& bundled_languages() {
  static const model::Languages languages = [] {
    const base::TempDir empty;
    ::setenv("XDG_CONFIG_HOME", empty.path().c_str(), 1);
    return model::Languages();
  }();
  return languages;
}

}  // namespace judge::fixtures
