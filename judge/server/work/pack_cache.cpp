#include "judge/server/work/pack_cache.hpp"

#include "judge/base/error.hpp"
#include "judge/base/words.hpp"

namespace judge::server {

model::Pack unpack_pack(std::string_view archive, const std::string& name, const fs::path& parent) {
  const base::TempDir temp(parent);
  const fs::path file = temp.path() / name;
  base::write_file(file, archive);
  try {
    return model::load_pack_archive(file, name, parent);
  } catch (const base::UserError& error) {
    throw base::UserError(base::replace_all(error.what(), file.string(), name));
  }
}

PackCache::PackCache(fs::path folder, Fetch fetch) : folder_(std::move(folder)), fetch_(std::move(fetch)) {
  fs::remove_all(folder_);
  fs::create_directories(folder_);
}

std::shared_ptr<const model::Pack> PackCache::get(const std::string& name, const std::string& version) {
  std::unique_lock all(mutex_);
  Version& cached = versions_[{name, version}];
  all.unlock();
  const std::lock_guard one(cached.mutex);
  if (!cached.pack)
    cached.pack = std::make_shared<const model::Pack>(unpack_pack(fetch_(version), name, folder_));
  return cached.pack;
}

}  // namespace judge::server
