#include "judge/server/client/packing.hpp"

#include "judge/base/archive.hpp"
#include "judge/base/files.hpp"
#include "judge/base/json.hpp"

namespace judge::server {

PackedUpload pack_upload(const fs::path& path, model::Submission submission) {
  Files& files = submission.files;
  if (!submission.language.empty() || !submission.entry.empty()) {
    files["judge.json"] =
        base::to_json_text({{"language", submission.language}, {"entry", submission.entry}});
  }
  if (files.size() == 1 && submission.attachments.empty())
    return {files.begin()->first, files.begin()->second, submission.oversized};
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
