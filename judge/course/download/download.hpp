// Sorts a class's download into students and their attempts. Only names are kept; contents stay on disk.
// Every entry ends up with one sender, or in the list of what was skipped.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/base/files.hpp"
#include "judge/course/download/unpack.hpp"
#include "judge/course/policy.hpp"
#include "judge/model/language/language.hpp"
#include "judge/model/result/result.hpp"

namespace judge::course {

// A file, folder or archive that a student handed in.
struct Part {
  fs::path path;
  std::string name;  // the name that the student gave it
};

// One attempt.
struct Upload {
  Attempt attempt;
  bool marked_late = false;
  bool may_be_renamed = false;  // Canvas turns a second Main.java into Main-1.java
  std::vector<Part> parts;
  std::string damage;            // why it cannot be graded through no fault of the student's, if so
  base::NamedEncoding encoding;  // of the names in its archives
};

struct Sender {
  Person person;
  std::vector<Upload> uploads;
  std::vector<model::Flag> flags;
};

struct Download {
  std::string layout;  // "canvas", "moodle", "blackboard", "pattern" or "folder"
  fs::path root;
  std::vector<Sender> senders;  // two may have one id, if their names differ
  std::vector<Skipped> skipped;
  std::optional<base::TempDir> unpacked;
  std::string encoding_advice;  // empty if all names are UTF-8
};

struct DownloadOptions {
  std::string layout;  // empty to recognise it
  std::string pattern;
  std::vector<fs::path> own_files;  // the instructor's, which may lie among the students'
  base::NamedEncoding encoding;
};

// Reads a folder or an archive. Throws UserError if it is unreadable.
Download read_download(const fs::path& path, const Course& course, const DownloadOptions& options,
                       const model::Languages& languages);

// Throws UserError, naming `path`, if nobody handed in anything.
void require_submissions(const Download& download, const fs::path& path);

}  // namespace judge::course
