#include "judge/server/work/pack_cache.hpp"

#include "judge/base/archive.hpp"
#include "judge/base/error.hpp"
#include "judge/base/words.hpp"
#include "judge/model/error.hpp"
#include "judge/model/submission/submission.hpp"

namespace judge::server {

Pack unpack_pack(std::string_view archive, const std::string& name, const fs::path& parent) {
  const TempDir temp(parent);
  const fs::path file = temp.path() / name;
  write_file(file, archive);
  try {
    return load_pack_archive(file, name, parent);
  } catch (const UserError& error) {
    throw UserError(replace_all(error.what(), file.string(), name));
  }
}

PackCache::PackCache(fs::path folder, Fetch fetch) : folder_(std::move(folder)), fetch_(std::move(fetch)) {
  fs::remove_all(folder_);
  fs::create_directories(folder_);
}

std::shared_ptr<const Pack> PackCache::get(const std::string& name, const std::string& version) {
  std::unique_lock all(mutex_);
  Place& place = places_[{name, version}];
  all.unlock();
  const std::lock_guard one(place.mutex);
  if (!place.pack) place.pack = std::make_shared<const Pack>(unpack_pack(fetch_(version), name, folder_));
  return place.pack;
}

}  // namespace judge::server
