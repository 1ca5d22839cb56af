#include "judge/course/download/unpack.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <fstream>

#include "judge/base/archive.hpp"
#include "judge/base/error.hpp"
#include "judge/base/words.hpp"

namespace judge::course {
namespace {

constexpr std::uint64_t kMaxEntryBytes = 256ULL << 20;
constexpr std::uint64_t kMaxDownloadBytes = 32ULL << 30;
constexpr std::size_t kMaxDownloadEntries = 1000000;

std::uint64_t copy_entry(base::ArchiveReader& reader, std::ofstream& out, const fs::path& target) {
  std::uint64_t bytes = 0;
  reader.stream([&](std::string_view piece) {
    bytes += piece.size();
    return out.write(piece.data(), static_cast<std::streamsize>(piece.size())) && bytes < kMaxEntryBytes;
  });
  if (!out.flush())
    throw base::HostError(fmt::format("cannot write {}: {}", target.string(), std::strerror(errno)));
  return bytes;
}

std::uint64_t unpack_entry(base::ArchiveReader& reader, const base::ArchiveEntry& entry,
                           const fs::path& folder, Unpacked& unpacked) {
  fs::path target;
  try {
    target = folder / base::safe_entry_name(entry.name, "");
  } catch (const base::UserError&) {
    unpacked.skipped.push_back({entry.name, "its name is too long, or leads out of the download"});
    return 0;
  }
  std::error_code ignored;  // what goes wrong here shows again when the file is opened
  fs::create_directories(target.parent_path(), ignored);
  if (entry.kind != base::ArchiveEntry::Kind::file) {
    unpacked.skipped.push_back({entry.name, "it is a link or a device"});
    return 0;
  }
  if (fs::exists(target, ignored)) {
    unpacked.damaged[target] = "the download holds two entries named " + entry.name;
    return 0;
  }
  std::ofstream out(target, std::ios::binary);
  try {
    if (out || errno == ENOSPC) return copy_entry(reader, out, target);
    unpacked.skipped.push_back({entry.name, fmt::format("it cannot be unpacked: {}", std::strerror(errno))});
  } catch (const base::UserError&) {
    unpacked.damaged[target] = entry.name + " is damaged in the download";
  }
  return 0;
}

}  // namespace

Unpacked unpack_download(const fs::path& archive, const fs::path& folder,
                         const base::NamedEncoding& encoding) {
  Unpacked unpacked;
  base::ArchiveReader reader(archive, encoding);
  std::uint64_t bytes = 0;
  std::size_t count = 0;
  while (const auto entry = reader.next()) {
    bytes += unpack_entry(reader, *entry, folder, unpacked);
    if (++count > kMaxDownloadEntries || bytes > kMaxDownloadBytes) {
      throw base::UserError(fmt::format("{}: holds more than {} or {} files; unpack it, and grade the folder",
                                        archive.string(), base::format_bytes(kMaxDownloadBytes),
                                        kMaxDownloadEntries));
    }
  }
  unpacked.encoding_advice = reader.encoding_advice();
  return unpacked;
}

}  // namespace judge::course
