#include "judge/model/submission/listing.hpp"

#include <unistd.h>

#include "judge/base/archive.hpp"
#include "judge/base/error.hpp"
#include "judge/base/files.hpp"
#include "judge/model/submission/submission.hpp"

namespace judge::model {
namespace {

constexpr std::size_t kMaxNames = 100 * kMaxSubmissionFiles;
constexpr std::uint64_t kMaxUnpackedBytes = 256 << 20;
constexpr int kMaxListedNesting = 4;

class Listing {
 public:
  explicit Listing(base::NamedEncoding encoding = {}) : encoding_(std::move(encoding)) {}

  void add_bytes(const std::string& name, std::string_view bytes, int depth) {
    names.push_back(name);
    if (base::is_archive(bytes) && depth < kMaxListedNesting)
      add_archive([&] { return base::ArchiveReader(bytes, name, encoding_); }, depth);
  }

  void add_file(const std::string& name, const fs::path& file) {
    names.push_back(name);
    if (base::is_archive(base::read_file(file, 512)))
      add_archive([&] { return base::ArchiveReader(file, encoding_); }, 0);
  }

  Words names;

 private:
  void add_archive(const std::function<base::ArchiveReader()>& open, int depth) {
    try {
      base::ArchiveReader reader = open();
      while (const auto entry = reader.next()) {
        if (names.size() > kMaxNames) return;
        add_bytes(entry->name, inner_archive(reader), depth + 1);
      }
    } catch (const base::UserError&) {
      return;  // judging it reports the cause
    }
  }

  // The present entry's bytes if it is an archive that can be read, and else nothing.
  std::string inner_archive(base::ArchiveReader& reader) {
    std::string bytes;
    try {
      if (unpacked_ > kMaxUnpackedBytes) return {};
      reader.stream([&](std::string_view piece) {
        unpacked_ += piece.size();
        return base::is_archive(bytes.append(piece)) && bytes.size() <= kMaxUnpackedBytes;
      });
      return bytes;
    } catch (const base::UserError&) {
      return {};
    }
  }

  base::NamedEncoding encoding_;
  std::uint64_t unpacked_ = 0;
};

}  // namespace

Words names_in_upload(const std::string& filename, std::string_view bytes) {
  Listing listing;
  listing.add_bytes(filename, bytes, 0);
  return std::move(listing.names);
}

Words names_at(const fs::path& path, const std::string& filename, const base::NamedEncoding& encoding) {
  Listing listing(encoding);
  if (fs::is_regular_file(path)) listing.add_file(filename, path);
  if (!fs::is_directory(path)) return std::move(listing.names);
  for (fs::recursive_directory_iterator entry(path), end; entry != end; ++entry) {
    const std::string name = entry->path().lexically_relative(path);
    const fs::file_status status = entry->symlink_status();
    // Judging passes over litter, so litter that may not be read is no reason to fail.
    if (is_litter(fs::is_directory(status) ? name + "/ " : name) &&
        ::access(entry->path().c_str(), R_OK) != 0) {
      entry.disable_recursion_pending();
    } else if (fs::is_regular_file(status)) {
      listing.add_file(name, entry->path());
    }
  }
  return std::move(listing.names);
}

}  // namespace judge::model
