// Tells a pack's statements from the solutions, slides and drafts that often lie in the same folder.
#pragma once

#include <set>

#include "judge/base/aliases.hpp"

namespace judge::tools {

// The folder's statements in every language, and the pictures and other files that they refer to, directly or
// not. The paths are relative to the folder.
std::set<fs::path> statement_files(const fs::path& folder);

}  // namespace judge::tools
