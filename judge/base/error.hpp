// The failures that are not verdicts, by whose fault they are. Each message names the cause and the remedy.
#pragma once

#include <cerrno>
#include <cstring>
#include <stdexcept>

#include "judge/base/aliases.hpp"

namespace judge::base {

// Bad usage or unreadable input: exit status 2.
struct UserError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The machine cannot do the job: exit status 3, as for any other std::exception.
struct HostError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A file cannot be read. That counts as the host's fault, unless a caller reassigns it with `blaming`.
struct FileError : HostError {
  FileError(const fs::path& file, int error_number)
      : HostError("cannot read " + file.string() + ": " + std::strerror(error_number)),
        path(file),
        code(error_number) {}

  // Whether whoever gave the path can mend it. If not, the disk failed or the machine ran out of something.
  bool is_about_path() const {
    return code == ENOENT || code == ENOTDIR || code == EISDIR || code == EACCES || code == ELOOP ||
           code == ENAMETOOLONG;
  }

  std::string path;
  int code;
};

// Calls `read`, and rethrows a FileError about a wrong path as `Fault`, the error type for whoever owns the
// files. Other errors, such as a failing disk, stay the host's.
// `where` is named if the error has no path, as one from walking a folder has not.
template <class Fault, class Read>
auto blaming(Read read, const fs::path& where = {}) {
  try {
    try {
      return read();
    } catch (const fs::filesystem_error& error) {
      throw FileError(error.path1().empty() ? "a folder in " + where.string() : error.path1().string(),
                      error.code().value());
    }
  } catch (const FileError& error) {
    if (error.is_about_path()) throw Fault(error.what());
    throw;
  }
}

// A stop was requested. This is not a std::exception, so that handlers of failures do not catch it.
struct Interrupted {};

}  // namespace judge::base
