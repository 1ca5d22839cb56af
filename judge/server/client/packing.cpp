#include "judge/server/client/packing.hpp"

#include "judge/base/archive.hpp"
#include "judge/base/files.hpp"
#include "judge/model/submission/submission.hpp"

namespace judge::server {

PackedUpload pack_upload(const fs::path& path) {
  // The daemon takes a .jar for a library, and would not look inside it.
  if (fs::is_regular_file(path) && fs::file_size(path) <= model::kMaxSubmissionBytes &&
      path.extension() != ".jar") {
    return {path.filename(), base::read_user_file(path)};
  }
  model::Submission submission = model::read_as_saved(path);
  const Files& files = submission.files;
  if (files.size() == 1 && submission.attachments.empty())
    return {fs::path(files.begin()->first).filename(), files.begin()->second, submission.oversized};
  const std::string stem = fs::canonical(path).stem();
  PackedUpload upload{(stem.empty() || stem.starts_with('.') ? "submission" : stem) + ".tar.gz", "",
                      submission.oversized};
  while (true) {
    Files all = files;
    all.insert(submission.attachments.begin(), submission.attachments.end());
    upload.bytes = base::make_archive(all);
    if (upload.bytes.size() <= model::kMaxSubmissionBytes || submission.attachments.empty()) return upload;
    upload.left_out.push_back(base::drop_largest(submission.attachments));
  }
}

}  // namespace judge::server
