// Temporary folders. Each is locked while it is in use, so one without a lock was left by a killed judge.
#pragma once

#include "judge/base/aliases.hpp"

namespace judge::base {

// A new private folder, removed with its contents on destruction. Throws HostError.
class TempDir {
 public:
  TempDir();
  // Also removes the abandoned folders in `parent`.
  explicit TempDir(const fs::path& parent);
  TempDir(TempDir&& other) noexcept;
  TempDir& operator=(TempDir&& other) noexcept;
  ~TempDir();
  const fs::path& path() const { return path_; }

 private:
  void make_in(const fs::path& parent);

  fs::path path_;
  int lock_ = -1;
};

// Removes this user's temporary folders in `parent` that no judge is using.
void remove_abandoned_folders(const fs::path& parent);

}  // namespace judge::base
