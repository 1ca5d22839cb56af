// Notices a change to files between their hashing and their use, even one that is undone again.
#pragma once

#include "judge/base/digest.hpp"
#include "judge/base/error.hpp"
#include "judge/engine/resources.hpp"

namespace judge::engine {

class FileWatch {
 public:
  FileWatch(Resources& resources, const std::vector<fs::path>& paths) {
    for (const fs::path& path : paths) {
      if (path.empty()) continue;
      stamps_.emplace_back(path, base::change_stamp(path));
      resources.fingerprint(path);
    }
  }

  void require_unchanged() const {
    for (const auto& [path, stamp] : stamps_) {
      if (base::change_stamp(path) != stamp)
        throw base::HostError(path.string() + " keeps changing; judge again");
    }
  }

 private:
  std::vector<std::pair<fs::path, std::string>> stamps_;
};

}  // namespace judge::engine
