// What `judge init` writes for a student: the statement, starter code and a judge.json.
#pragma once

#include <string>
#include "judge/model/language/language.hpp"
#include "judge/model/pack/pack.hpp"

namespace judge::tools {

struct StarterRequest {
  std::string problem;
  std::string folder;
  std::string language;
};

struct Starter {
  const model::Language& language;
  Files code;
  bool is_packs_own = false;  // if not, it only prints hello
};

// In the named language, or by default in Python. Throws UserError if the pack does not take that language.
Starter starter_of(const model::Pack& pack, const model::Languages& languages, const std::string& language);

// The code, the statement and a judge.json that names `problem`.
Files first_files(const model::Pack& pack, const Starter& starter, const std::string& problem);

// Writes the files into the folder. If that would overwrite any work, or mix two languages, it writes nothing
// and throws UserError.
void write_first_files(const fs::path& folder, const Files& files, const model::Languages& languages,
                       const model::Language& language);

// Writes the files, and prints what it did. Throws as write_first_files does.
void start_submission(const StarterRequest& request);

}  // namespace judge::tools
