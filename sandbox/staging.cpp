#include "sandbox/staging.hpp"

#include <sys/stat.h>

#include <algorithm>

#include "sandbox/syscall.hpp"

namespace sandbox {
namespace {

namespace fs = std::filesystem;

bool others_may(const fs::path& path, fs::perms rights) {
  return (fs::status(path).permissions() & rights) == rights;
}

// A hard link would cost less, but it changes the original's ctime, by which the judge notices an edit.
void copy_publicly(const fs::path& from, const fs::path& to) {
  if (fs::is_directory(from)) {
    fs::create_directory(to);
    for (const auto& entry : fs::directory_iterator(from)) copy_publicly(entry, to / entry.path().filename());
  } else {
    fs::copy_file(from, to);
  }
  fs::permissions(to, static_cast<fs::perms>(0755));
}

}  // namespace

bool is_reachable(const fs::path& path) {
  return !path.has_relative_path() ||
         (others_may(path.parent_path(), fs::perms::others_exec) && is_reachable(path.parent_path()));
}

bool is_public(const fs::path& path) {
  if (!fs::is_directory(path)) return others_may(path, fs::perms::others_read);
  return others_may(path, fs::perms::others_read | fs::perms::others_exec) &&
         std::all_of(fs::directory_iterator(path), {}, [](const auto& entry) { return is_public(entry); });
}

std::string Staging::public_copy(const fs::path& path) {
  constexpr std::size_t kKept = 16;
  struct stat info{};
  must(::stat(path.c_str(), &info), "find", path.native());
  Copy copy{path.string(), {}};
  for (const long part :
       {static_cast<long>(info.st_ino), info.st_size, info.st_ctim.tv_sec, info.st_ctim.tv_nsec}) {
    copy.original += ":" + std::to_string(part);
  }
  if (const auto kept = std::ranges::find(copies_, copy.original, &Copy::original); kept != copies_.end()) {
    copy.path = kept->path;
    copies_.erase(kept);
  } else {
    copy.path = folder_ / ("copy" + std::to_string(made_++));
    copy_publicly(path, copy.path);
  }
  if (copies_.size() == kKept) {
    fs::remove_all(copies_.front().path);
    copies_.pop_front();
  }
  return copies_.emplace_back(std::move(copy)).path;
}

}  // namespace sandbox
