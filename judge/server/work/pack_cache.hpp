// Packs by version, each unpacked and read once. A job keeps the version that it began with, so a pack can be
// replaced under running jobs.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "judge/model/pack/pack.hpp"

namespace judge::server {

// Unpacks into a new folder below `parent`, which is removed when the Pack is destroyed.
// Throws UserError or PackError.
model::Pack unpack_pack(std::string_view archive, const std::string& name, const fs::path& parent);

class PackCache {
 public:
  using Fetch = std::function<std::string(const std::string& version)>;

  // Empties `folder`, so that nothing is judged against files that a crash left half written.
  PackCache(fs::path folder, Fetch fetch);

  const fs::path& folder() const { return folder_; }
  std::shared_ptr<const model::Pack> get(const std::string& name, const std::string& version);

 private:
  struct Version {
    std::mutex mutex;
    std::shared_ptr<const model::Pack> pack;
  };

  fs::path folder_;
  Fetch fetch_;
  std::mutex mutex_;
  std::map<std::pair<std::string, std::string>, Version> versions_;
};

}  // namespace judge::server
