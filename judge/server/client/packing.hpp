// A submission as `judge submit` sends it. It is tidied first, so that a folder's litter never crosses the
// network.
#pragma once

#include "judge/base/aliases.hpp"
#include "judge/model/submission/submission.hpp"

namespace judge::server {

struct PackedUpload {
  std::string filename;
  std::string bytes;
  Words left_out;  // attachments that would take it over the upload limit
};

// One file goes as it is, and several as an archive that is named after `path`. Attachments go too, as a
// course may require them.
PackedUpload pack_upload(const fs::path& path, model::Submission submission);

}  // namespace judge::server
