// A submission as `judge submit` sends it. It is tidied first, so litter is never uploaded.
#pragma once

#include "judge/base/aliases.hpp"
#include "judge/model/submission/submission.hpp"

namespace judge::server {

struct PackedUpload {
  std::string filename;
  std::string bytes;
  Words left_out;  // attachments that would take it over the upload limit
};

// One file is sent as it is, and several are sent as an archive named after `path`. Attachments are sent too,
// because a course may require them.
PackedUpload pack_upload(const fs::path& path, model::Submission submission);

}  // namespace judge::server
