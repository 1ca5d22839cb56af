// Reads a class for the similarity check.
#pragma once

#include <vector>

#include "judge/course/similarity/similarity.hpp"

namespace judge::similarity {

// One work for each entry of a folder or an archive, or for a lone source file. Its id is its path, starting
// with `path`. An entry that cannot be read is added to `skipped`. Throws UserError if `path` itself cannot.
std::vector<Work> read_works(const fs::path& path, std::vector<Skipped>& skipped);

}  // namespace judge::similarity
