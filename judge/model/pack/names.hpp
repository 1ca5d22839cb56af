// Which of a folder's entries are part of a pack, going by their names.
#pragma once

#include <functional>
#include <vector>

#include "judge/base/aliases.hpp"

namespace judge::model {

// A folder's entries in order, less hidden files and what editors and archivers leave behind. None if there
// is no such folder.
std::vector<fs::path> pack_entries(const fs::path& folder);

// Whether the format allows this as the name of a file or folder.
bool is_allowed_name(const std::string& name);

// A folder's tests, groups, examples or validators.
struct Members {
  std::vector<fs::path> paths;
  Words warnings;  // of the names that the format does not allow
  bool kept_all = true;
};

// The entries for which `is_member` holds, less those that the format ignores for their names, such as
// "1 copy.in". If that would leave none, the names are the author's habit and no accident, so all are kept.
Members members_in(const fs::path& folder, const std::function<bool(const fs::path&)>& is_member);

// A file beside the input that seems to be its answer under another name, such as 1.out. Empty if none is.
fs::path misnamed_answer(const fs::path& input);

}  // namespace judge::model
