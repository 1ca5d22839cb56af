// Sorts an instructor's two folders into the parts of a pack. It reads their source, and runs nothing.
#pragma once

#include "judge/model/language/language.hpp"
#include "judge/model/suite/framework.hpp"

namespace judge::tools {

struct SortedSuite {
  const model::Framework* framework = nullptr;
  const model::Language* language = nullptr;  // the solution's
  Files suite;
  Files solution;
  Files supplied;  // files among the tests that the solution needs, and so every submission gets
  Files starter;   // files among the tests that the solution has too, in another version
  Words provides;
  Words claims;
  Words libraries;  // that the solution imports
};

// Throws UserError if a folder cannot be read, or no known framework is found.
SortedSuite sort_suite(const fs::path& tests, const fs::path& solution, const model::Languages& languages);

// A folder's files, or the one file, without litter and without what lies in `other`. Throws UserError.
Files read_folder(const fs::path& folder, const fs::path& other = {});

}  // namespace judge::tools
