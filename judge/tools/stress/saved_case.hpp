// Saves a case so that `judge run --input` can take it.
#pragma once

#include "judge/base/aliases.hpp"

namespace judge::tools {

// Throws UserError if saving a case as this file could replace another, or put it beside another's answer.
void require_new_case(const fs::path& file);

// `files` are by ending. With no `file`, the case goes into the user's cache. Returns the input's path, which
// is empty if the cache cannot be written.
fs::path save_case(const Files& files, const fs::path& file);

}  // namespace judge::tools
