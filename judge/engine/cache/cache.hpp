// What the judge remembers between runs: small records, and folders of built files.
//
// Every entry is named by a hash of all that it depends on, written under a temporary name and then renamed,
// so judges share a cache without locks, and a killed judge leaves no half of an entry. Every entry carries a
// checksum, so a damaged one is a miss. One file an entry was chosen over a database because CI services copy
// and merge cache folders as plain files. A cache that cannot be written only makes the judge slower.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "judge/base/aliases.hpp"

namespace judge::engine {

class Cache {
 public:
  explicit Cache(fs::path root);

  const fs::path& root() const { return root_; }
  bool writable() const { return writable_; }

  // `kind` is a folder of the cache ("results"); `key` is a digest.
  std::optional<std::string> record(const std::string& kind, const std::string& key) const;
  void put_record(const std::string& kind, const std::string& key, std::string_view bytes) const;

  // The folder stored under that key, unless it is absent or damaged.
  std::optional<fs::path> folder(const std::string& kind, const std::string& key) const;
  // Stores what `fill` puts in an empty folder, and returns where it now is. Throws HostError.
  fs::path put_folder(const std::string& kind, const std::string& key,
                      const std::function<void(const fs::path&)>& fill) const;

  struct Usage {
    std::size_t entries = 0;
    std::uint64_t bytes = 0;
  };
  std::map<std::string, Usage> usage() const;  // by kind

  // The limit on the cache's size, which is stored in the cache itself. The default is 2 GiB.
  std::uint64_t limit() const;
  void set_limit(std::uint64_t bytes) const;

  // Removes the least recently used entries until at most `bytes` are left.
  void trim(std::uint64_t bytes) const;
  // Trims to the limit, sparing what a running judge may be using; at most once in ten minutes.
  void trim_if_due() const;

 private:
  fs::path root_;
  bool writable_ = false;
};

}  // namespace judge::engine
