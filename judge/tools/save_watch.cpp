#include "judge/tools/save_watch.hpp"

#include <algorithm>
#include <set>

#include "judge/base/clock.hpp"
#include "judge/base/digest.hpp"
#include "judge/base/error.hpp"
#include "judge/model/submission/submission.hpp"

namespace judge::tools {

SaveWatch::SaveWatch(std::vector<fs::path> paths, const std::vector<fs::path>& ignored)
    : paths_(std::move(paths)) {
  for (const fs::path& file : ignored) {
    if (!file.empty()) ignored_.push_back(fs::absolute(file).lexically_normal());
  }
  seen_ = stamp();
}

// Errors are ignored, because an editor may remove a file for a moment as it saves.
std::string SaveWatch::stamp() const {
  std::set<fs::path> files;
  std::error_code gone;
  for (const fs::path& path : paths_) {
    if (!fs::is_directory(path, gone)) files.insert(path);
    for (fs::recursive_directory_iterator entry(path, gone), end; entry != end; entry.increment(gone)) {
      const std::string name = entry->path().lexically_relative(path);
      if (entry->is_directory(gone)) {
        if (model::is_litter(name + "/x")) entry.disable_recursion_pending();
      } else if (!model::is_litter(name) &&
                 std::ranges::count(ignored_, fs::absolute(*entry).lexically_normal()) == 0) {
        files.insert(*entry);
      }
    }
  }
  std::string all;
  for (const fs::path& file : files) all += file.string() + base::change_stamp(file);
  return all;
}

void SaveWatch::wait(const std::stop_token& stop) {
  for (std::string last = seen_;;) {
    if (!base::pause_for(std::chrono::milliseconds(100), stop)) throw base::Interrupted();
    std::string now = stamp();
    if (now != seen_ && now == last) return seen_.swap(now);
    last = std::move(now);
  }
}

}  // namespace judge::tools
