#include "judge/engine/cache/cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>

#include "judge/base/digest.hpp"
#include "judge/base/error.hpp"
#include "judge/base/files.hpp"

namespace judge::engine {
namespace {

using namespace std::chrono_literals;

constexpr std::uint64_t kDefaultLimit = 2ULL << 30;
constexpr const char* kDrafts = "drafts";

void mark_used(const fs::path& path) { ::utimensat(AT_FDCWD, path.c_str(), nullptr, 0); }

// The checksum covers the execute bits too, because some CI services lose them when they copy a cache.
std::string folder_checksum(const fs::path& folder) {
  const auto executables = std::count_if(fs::recursive_directory_iterator(folder), {}, [](const auto& entry) {
    return (entry.status().permissions() & fs::perms::owner_exec) != fs::perms::none;
  });
  return base::digest_path(folder) + std::to_string(executables);
}

struct CacheEntry {
  fs::file_time_type used;
  fs::path path;
  std::uint64_t bytes = 0;
};

// Errors are ignored, because another judge may remove any entry meanwhile.
std::vector<CacheEntry> entries_below(const fs::path& root) {
  std::vector<CacheEntry> entries;
  std::error_code gone;
  for (const auto& kind : fs::directory_iterator(root, gone)) {
    if (kind.path().filename() == "settings") continue;
    for (const auto& item : fs::directory_iterator(kind, gone)) {
      CacheEntry entry{item.last_write_time(gone), item};
      const auto add = [&](const fs::directory_entry& file) {
        const std::uintmax_t size = file.file_size(gone);
        if (!gone) entry.bytes += size;
      };
      add(item);
      for (fs::recursive_directory_iterator file(item, gone), end; file != end; file.increment(gone))
        add(*file);
      entries.push_back(std::move(entry));
    }
  }
  return entries;
}

void remove_oldest(const fs::path& root, std::uint64_t bytes, fs::file_time_type used_before) {
  std::vector<CacheEntry> entries = entries_below(root);
  std::ranges::sort(entries, std::greater(), &CacheEntry::used);
  const auto now = fs::file_time_type::clock::now();
  std::uint64_t kept = 0;
  for (const CacheEntry& entry : entries) {
    kept += entry.bytes;
    const bool draft = entry.path.parent_path().filename() == kDrafts;
    std::error_code ignored;
    if (draft ? entry.used < now - 24h : kept > bytes && entry.used <= used_before)
      fs::remove_all(entry.path, ignored);
  }
}

// Called before each write, since the cache may have been removed, and must come back private.
void make_root(const fs::path& root) {
  std::error_code ignored;
  fs::create_directories(root.parent_path(), ignored);
  ::mkdir(root.c_str(), 0700);
  ::mkdir((root / kDrafts).c_str(), 0777);
}

}  // namespace

Cache::Cache(fs::path root) : root_(std::move(root)) {
  make_root(root_);
  writable_ = ::access((root_ / kDrafts).c_str(), W_OK | X_OK) == 0;
}

std::optional<std::string> Cache::record(const std::string& kind, const std::string& key) const {
  const fs::path file = root_ / kind / key;
  if (::access(file.c_str(), R_OK) != 0) return std::nullopt;
  try {
    const std::string sealed = base::read_file(file);
    const std::size_t end = sealed.find('\n');
    std::string bytes = sealed.substr(end + 1);
    if (sealed.substr(0, end) != base::digest({key, bytes})) return std::nullopt;
    mark_used(file);
    return bytes;
  } catch (const base::FileError&) {
    return std::nullopt;
  }
}

void Cache::put_record(const std::string& kind, const std::string& key, std::string_view bytes) const {
  make_root(root_);
  try {
    base::write_file(root_ / kind / key, (base::digest({key, bytes}) + "\n").append(bytes));
  } catch (const base::HostError&) {
    return;  // the record will be computed again next time
  }
}

std::optional<fs::path> Cache::folder(const std::string& kind, const std::string& key) const {
  const fs::path entry = root_ / kind / key;
  if (::access(entry.c_str(), F_OK) != 0) return std::nullopt;
  try {
    if (base::read_file(entry / "seal") != key + folder_checksum(entry / "files")) return std::nullopt;
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
  mark_used(entry);
  return entry / "files";
}

fs::path Cache::put_folder(const std::string& kind, const std::string& key,
                           const std::function<void(const fs::path&)>& fill) const {
  make_root(root_);
  const base::TempDir draft(root_ / kDrafts);
  const fs::path made = draft.path() / "entry";
  fs::create_directories(made / "files");
  fill(made / "files");
  base::write_file(made / "seal", key + folder_checksum(made / "files"));

  const fs::path entry = root_ / kind / key;
  fs::create_directories(entry.parent_path());
  while (::rename(made.c_str(), entry.c_str()) != 0) {
    // If another judge stored this entry first, keep that copy, which may be in use. Otherwise the entry in
    // the way is damaged, and is replaced.
    if (const auto theirs = folder(kind, key)) return *theirs;
    std::error_code error;
    fs::rename(entry, draft.path() / base::random_hex(4), error);
    if (error && fs::exists(entry))
      throw base::HostError("cannot replace " + entry.string() + ": " + error.message());
    if (!fs::exists(made)) throw base::HostError("the cache was removed while in use: " + root_.string());
  }
  return entry / "files";
}

std::map<std::string, Cache::Usage> Cache::usage() const {
  std::map<std::string, Usage> kinds;
  for (const CacheEntry& entry : entries_below(root_)) {
    Usage& kind = kinds[entry.path.parent_path().filename()];
    ++kind.entries;
    kind.bytes += entry.bytes;
  }
  return kinds;
}

std::uint64_t Cache::limit() const {
  const auto stored = record("settings", "limit");
  return stored ? std::stoull(*stored) : kDefaultLimit;
}

void Cache::set_limit(std::uint64_t bytes) const { put_record("settings", "limit", std::to_string(bytes)); }

void Cache::trim(std::uint64_t bytes) const { remove_oldest(root_, bytes, fs::file_time_type::max()); }

void Cache::trim_if_due() const {
  const auto now = fs::file_time_type::clock::now();
  std::error_code never;
  const auto trimmed = fs::last_write_time(root_ / "settings/trimmed", never);
  if (!writable_ || (!never && trimmed > now - 10min)) return;
  put_record("settings", "trimmed", "");
  remove_oldest(root_, limit(), now - 10min);
}

}  // namespace judge::engine
