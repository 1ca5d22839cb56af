#include "judge/course/download/upload.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "judge/base/error.hpp"
#include "judge/base/files.hpp"
#include "judge/base/words.hpp"
#include "judge/course/download/names.hpp"
#include "judge/model/error.hpp"
#include "judge/model/submission/listing.hpp"
#include "judge/model/submission/renaming.hpp"

namespace judge::course {
namespace {

// Removes Canvas's suffixes from file names. "part-1.h" keeps its name if the code uses that name, or if
// "part.h" or "part-2.h" is there as well.
void restore_names(Files& files, std::vector<std::string>& notes) {
  std::map<std::string, std::vector<std::string>> by_original;
  for (const auto& [name, bytes] : files) by_original[model::without_canvas_suffix(name)].push_back(name);
  for (const auto& [original, names] : by_original) {
    const std::string& name = names.front();
    const auto mentions = [&](const auto& file) {
      return file.second.find('"' + name + '"') != std::string::npos;
    };
    if (names.size() > 1 || name == original || std::ranges::any_of(files, mentions)) continue;
    files[original] = std::move(files.extract(name).mapped());
    notes.push_back(fmt::format("Renamed {} back to {}.", name, original));
  }
}

// Collects the parts of one attempt into one submission.
class Bundle {
 public:
  void add(const Part& part) {
    if (fs::is_directory(part.path)) {
      if (!fs::is_empty(part.path)) add_inner(model::read_submission(part.path));
    } else if (!fs::is_regular_file(part.path)) {
      throw model::SubmissionError(part.name + " is not a regular file.");
    } else if (fs::file_size(part.path) <= model::kMaxSubmissionBytes / 4) {
      keep(part.name, base::read_file(part.path));
    } else if (has_archive_extension(part.name)) {
      add_inner(model::read_submission(part.path));
    } else {
      settings_.notes.push_back(fmt::format("Left out {}, which is too large to be source code.", part.name));
    }
  }

  model::Submission finish(const Upload& upload) {
    if (upload.may_be_renamed) restore_names(files_, settings_.notes);
    if (files_.empty() && !settings_.notes.empty()) throw model::SubmissionError(settings_.notes.back());
    model::Submission submission = model::make_submission(std::move(files_), upload.parts.front().name);
    submission.notes.insert(submission.notes.begin(), settings_.notes.begin(), settings_.notes.end());
    if (submission.language.empty()) submission.language = settings_.language;
    if (submission.entry.empty()) submission.entry = settings_.entry;
    return submission;
  }

 private:
  void add_inner(model::Submission inner) {
    for (auto& [name, bytes] : inner.files) keep(name, std::move(bytes));
    settings_.notes.insert(settings_.notes.end(), inner.notes.begin(), inner.notes.end());
    if (!inner.language.empty()) settings_.language = inner.language;
    if (!inner.entry.empty()) settings_.entry = inner.entry;
  }

  void keep(const std::string& name, std::string bytes) {
    bytes_ += bytes.size();
    if (bytes_ > model::kMaxSubmissionBytes)
      throw model::SubmissionError(fmt::format("The files are larger than the limit of {}.",
                                               base::format_bytes(model::kMaxSubmissionBytes)));
    if (const auto twin = files_.find(name); twin != files_.end() && twin->second != bytes) {
      throw model::SubmissionError(fmt::format("Two different files are both called {}.", name));
    }
    files_.emplace(name, std::move(bytes));
  }

  Files files_;
  std::uint64_t bytes_ = 0;
  model::Submission settings_;  // all but the files
};

model::Submission load_parts(const Upload& upload) {
  if (upload.parts.empty()) throw model::SubmissionError("No file came with this attempt.");
  const Part& first = upload.parts.front();
  if (upload.parts.size() == 1 && (first.name == first.path.filename() || fs::is_directory(first.path))) {
    return model::read_submission(first.path);
  }
  Bundle bundle;
  for (const Part& part : upload.parts) bundle.add(part);
  return bundle.finish(upload);
}

}  // namespace

model::Submission load_upload(const Upload& upload) {
  if (!upload.damage.empty()) throw base::HostError(upload.damage + "; download it again");
  // A part was there when the download was read, so its absence now is not the student's doing.
  for (const Part& part : upload.parts) {
    if (!fs::exists(fs::symlink_status(part.path))) throw base::FileError(part.path, ENOENT);
  }
  try {
    return load_parts(upload);
  } catch (const model::SubmissionError& error) {
    // Remove the download's folder from the message, because the student reads it and the
    // path means nothing to them.
    const std::string folder = upload.parts.empty() ? "" : (upload.parts[0].path.parent_path() / "").string();
    throw model::SubmissionError(folder.size() > 1 ? base::replace_all(error.what(), folder, "")
                                                   : error.what());
  }
}

std::vector<std::string> paths_in(const Upload& upload) {
  Words paths;
  for (const Part& part : upload.parts) {
    const Words usual = model::names_at(part.path, part.name);
    paths.insert(paths.end(), usual.begin(), usual.end());
    if (upload.encoding.empty()) continue;
    // Each student's machine has its own encoding, so the named one only adds names.
    for (const std::string& name : model::names_at(part.path, part.name, upload.encoding)) {
      if (std::ranges::count(usual, name) == 0) paths.push_back(name);
    }
  }
  return paths;
}

}  // namespace judge::course
