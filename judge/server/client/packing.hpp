// A submission as `judge submit` sends it. The daemon must find the same files in it that `judge grade`
// would, so nothing is unpacked or renamed here.
#pragma once

#include "judge/base/aliases.hpp"

namespace judge::server {

// Where `judge init --server` puts the students' copy of a pack. As litter, it is never sent back.
inline constexpr std::string_view kHandoutFolder = ".handout/";

struct PackedUpload {
  std::string filename;
  std::string bytes;
  Words left_out;  // attachments that would take it over the upload limit
};

// A file or an archive goes as it is. A folder, or an archive that is too large, goes as a new archive
// without its litter. Throws as model::read_submission does.
PackedUpload pack_upload(const fs::path& path);

}  // namespace judge::server
