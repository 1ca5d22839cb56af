// When the judge is root, programs run as the guest user (`nobody`), who cannot read all that root can: a
// pack in /root, or one saved with a strict umask. Such inputs are given to the program as copies.
#pragma once

#include <deque>
#include <filesystem>
#include <string>

namespace sandbox {

// Whether every user may read the file, or the folder and all in it.
bool is_public(const std::filesystem::path& path);

// Whether every user may enter each folder above the path.
bool is_reachable(const std::filesystem::path& path);

class Staging {
 public:
  explicit Staging(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // The path of a copy that every user may read. The most recently used copies are kept, because most jobs
  // have the same inputs as the job before.
  std::string public_copy(const std::filesystem::path& path);

 private:
  struct Copy {
    std::string original;  // its path, inode and time of last change
    std::filesystem::path path;
  };
  std::filesystem::path folder_;
  std::deque<Copy> copies_;  // the most recently used last
  unsigned made_ = 0;
};

}  // namespace sandbox
