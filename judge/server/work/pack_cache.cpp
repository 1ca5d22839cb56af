#include "judge/server/work/pack_cache.hpp"

#include "judge/base/archive.hpp"
#include "judge/base/error.hpp"
#include "judge/base/words.hpp"
#include "judge/model/error.hpp"
#include "judge/model/submission/submission.hpp"

namespace judge::server {
namespace {

constexpr ArchiveLimits kUnpackedPack{.bytes = 8ULL << 30, .files = 200'000};

// Archivers wrap a pack in a folder or two.
fs::path pack_root_in(fs::path folder) {
  while (!fs::exists(folder / "problem.yaml") && !fs::exists(folder / "data")) {
    std::vector<fs::path> inner;
    for (const auto& entry : fs::directory_iterator(folder)) {
      const bool litter = is_litter(entry.path().filename().string() + "/x");
      if (entry.is_directory() && !entry.is_symlink() && !litter) inner.push_back(entry.path());
    }
    if (inner.size() != 1)
      throw PackError("the archive must hold one pack: a folder with problem.yaml and data/");
    folder = inner.front();
  }
  return folder;
}

}  // namespace

Pack unpack_pack(std::string_view archive, const std::string& name, const fs::path& parent) {
  const auto home = std::make_shared<TempDir>(parent);
  const fs::path file = home->path() / ".archive";
  const fs::path contents = home->path() / ".contents";
  // The folder's path means nothing to whoever sent the archive.
  const auto unplaced = [&](const std::exception& error) {
    return replace_all(replace_all(error.what(), file.string(), name), (home->path() / "").string(), "");
  };
  try {
    write_file(file, archive);
    extract_archive(file, contents, kUnpackedPack);
    fs::remove(file);
    fs::rename(pack_root_in(contents), home->path() / name);
    Pack pack = load_pack(home->path() / name);
    pack.unpacked = home;
    return pack;
  } catch (const UserError& error) {
    throw UserError(unplaced(error));
  } catch (const PackError& error) {
    throw PackError(unplaced(error));
  }
}

Shelf::Shelf(fs::path folder, Fetch fetch) : folder_(std::move(folder)), fetch_(std::move(fetch)) {
  fs::remove_all(folder_);
  fs::create_directories(folder_);
}

std::shared_ptr<const Pack> Shelf::get(const std::string& name, const std::string& version) {
  std::unique_lock all(mutex_);
  Place& place = places_[{name, version}];
  all.unlock();
  const std::lock_guard one(place.mutex);
  if (!place.pack) place.pack = std::make_shared<const Pack>(unpack_pack(fetch_(version), name, folder_));
  return place.pack;
}

}  // namespace judge::server
