#include "judge/course/similarity/folder.hpp"

#include <algorithm>

#include "judge/base/archive.hpp"
#include "judge/base/error.hpp"
#include "judge/base/words.hpp"
#include "judge/model/submission/submission.hpp"

namespace judge::similarity {
namespace {

constexpr ArchiveLimits kClassLimits{.bytes = std::uint64_t{4} << 30, .files = 500'000};

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::error_code error;
  const fs::directory_iterator listing(folder, error);
  if (error) throw UserError("cannot read " + folder.string() + ": " + error.message());
  std::vector<fs::path> entries;
  for (const fs::directory_entry& entry : listing) {
    const std::string name = entry.path().filename();
    if (!is_litter(entry.is_directory(error) ? name + "/ " : name)) entries.push_back(entry.path());
  }
  std::ranges::sort(entries);
  return entries;
}

std::vector<Work> read_entries(const fs::path& folder, const fs::path& shown_as,
                               std::vector<Skipped>& skipped) {
  std::vector<Work> works;
  for (const fs::path& entry : entries_of(folder)) {
    const std::string id = shown_as / entry.filename();
    try {
      works.push_back({id, read_submission(entry).files});
    } catch (const UserError& error) {
      skipped.push_back({id, "", replace_all(error.what(), entry.string(), id)});
    }
  }
  return works;
}

}  // namespace

std::vector<Work> read_works(const fs::path& path, std::vector<Skipped>& skipped) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) return read_entries(path, path, skipped);
  if (!fs::is_regular_file(path, ignored) || !is_archive(read_user_file(path, 512))) {
    return {{path, read_submission(path).files}};
  }
  const TempDir unpacked;
  extract_archive(path, unpacked.path(), kClassLimits);
  fs::path folder = unpacked.path();
  fs::path shown_as = path;
  // Zipping a class's folder wraps it in one more.
  for (auto entries = entries_of(folder);
       entries.size() == 1 && fs::is_directory(fs::symlink_status(entries[0]));
       entries = entries_of(folder)) {
    folder = entries[0];
    shown_as /= folder.filename();
  }
  return read_entries(folder, shown_as, skipped);
}

}  // namespace judge::similarity
