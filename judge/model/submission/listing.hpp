// The names of all that a student handed in, in its archives too, whatever its size and whether or not it is
// part of the program. A course's required files are looked for among these. A corrupt archive gives the
// names that can still be read.
#pragma once

#include <string_view>

#include "judge/base/aliases.hpp"
#include "judge/base/encoding.hpp"

namespace judge::model {

// The names in an uploaded file or archive.
Words names_in_upload(const std::string& filename, std::string_view bytes);

// The names in a folder, or in a file or archive that the student called `filename`. Throws FileError.
Words names_at(const fs::path& path, const std::string& filename, const base::NamedEncoding& encoding = {});

}  // namespace judge::model
