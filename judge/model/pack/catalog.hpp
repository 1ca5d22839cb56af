// Finds packs by name: in each folder of $JUDGE_PROBLEMS, then among the bundled ones.
#pragma once

#include <string>
#include <vector>

#include "judge/base/aliases.hpp"

namespace judge::model {

struct CatalogEntry {
  std::string name;
  fs::path path;
};

// Sorted by name.
std::vector<CatalogEntry> catalog();

// The pack of that name, or at that path, relative to `base`. Throws UserError with the choices.
fs::path find_pack(const std::string& name_or_path, const fs::path& base = {});

// The pack that a submission at `path` is for, by a file name that a pack claims, else by an enclosing
// folder. Throws UserError with the choices.
fs::path guess_pack(const Files& files, const fs::path& path);

}  // namespace judge::model
