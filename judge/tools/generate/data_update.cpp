#include "judge/tools/generate/data_update.hpp"

#include <algorithm>

#include "judge/base/digest.hpp"
#include "judge/model/error.hpp"

namespace judge::tools {
namespace {

// Another tool may have written the same settings in another layout.
bool has_same_settings(const fs::path& file, const fs::path& other) {
  if (file.extension() != ".yaml" || !fs::is_regular_file(file)) return false;
  try {
    return model::Yaml::read(file).to_text() == model::Yaml::read(other).to_text();
  } catch (const model::PackError&) {
    return false;  // a constant may stand where YAML allows none
  }
}

class DataUpdate {
 public:
  explicit DataUpdate(const model::Pack& pack)
      : data_(pack.root / "data"), earlier_(model::read_manifest(pack)) {}

  void remove_all_but(const std::map<std::string, MadeEntry>& made) {
    for (const auto& [name, entry] : earlier_) {
      if (made.contains(name)) continue;
      const Files present = digests_on_disk(name, entry.digests);
      if (present.empty()) continue;
      const bool untouched = std::ranges::includes(entry.digests, present);
      (untouched ? changes_.removed : changes_.kept).push_back(name);
      if (!untouched) continue;
      for (const auto& [ending, digest] : present) fs::remove(path_of(name, ending));
      for (fs::path folder = path_of(name, "").parent_path();
           folder != data_ && !fs::is_symlink(folder) && fs::is_empty(folder); folder = folder.parent_path())
        fs::remove(folder);
    }
  }

  void put(const std::string& name, const MadeEntry& made) {
    model::ManifestEntry record = made.record;
    std::map<std::string, fs::path> sources = made.files;
    for (auto& [ending, file] : sources) {
      if (has_same_settings(path_of(name, ending), file)) file = path_of(name, ending);
      record.digests[ending] = base::digest_path(file);
    }
    const Files earlier = earlier_.contains(name) ? earlier_.at(name).digests : Files();
    Files concerned = record.digests;
    concerned.insert(earlier.begin(), earlier.end());
    const Files present = digests_on_disk(name, concerned);
    if (is_hand_made(name, present, earlier, record.digests)) return changes_.kept.push_back(name);
    for (const auto& [ending, digest] : present) {
      if (!record.digests.contains(ending)) fs::remove(path_of(name, ending));
    }
    for (const auto& [ending, digest] : record.digests) {
      if (!has(present, ending, digest))
        base::write_file(path_of(name, ending), base::read_file(sources.at(ending)));
    }
    (present == record.digests ? changes_.unchanged : changes_.written).push_back(name);
    manifest_[name] = std::move(record);
  }

  const model::Manifest& manifest() const { return manifest_; }
  const DataChanges& changes() const { return changes_; }

 private:
  static bool has(const Files& digests, const std::string& ending, const std::string& digest) {
    return digests.contains(ending) && digests.at(ending) == digest;
  }

  fs::path path_of(const std::string& name, const std::string& ending) const {
    return data_ / (name + ending);
  }

  // Of the files with the same endings as `like`.
  Files digests_on_disk(const std::string& name, const Files& like) const {
    Files digests;
    for (const auto& [ending, other] : like) {
      if (fs::exists(path_of(name, ending))) digests[ending] = base::digest_path(path_of(name, ending));
    }
    return digests;
  }

  // A test is left whole, because an input and an answer from two hands need not belong together.
  bool is_hand_made(const std::string& name, const Files& present, const Files& earlier,
                    const Files& wanted) const {
    const auto is_foreign = [&](const auto& file) {
      return !has(earlier, file.first, file.second) && !has(wanted, file.first, file.second);
    };
    const bool input_changes = present.contains(".in") && !has(wanted, ".in", present.at(".in"));
    const bool has_own_answer = !present.contains(".ans") && fs::exists(path_of(name, ".ans"));
    return std::ranges::any_of(present, is_foreign) || (input_changes && has_own_answer);
  }

  fs::path data_;
  model::Manifest earlier_;
  model::Manifest manifest_;
  DataChanges changes_;
};

}  // namespace

// If this is cut short, the next update finds files that equal what it makes, and takes them for its own.
DataChanges update_data(const model::Pack& pack, const std::map<std::string, MadeEntry>& made) {
  DataUpdate update(pack);
  update.remove_all_but(made);
  for (const auto& [name, entry] : made) update.put(name, entry);
  base::write_file(pack.root / model::kManifestFile, model::manifest_text(update.manifest()));
  return update.changes();
}

}  // namespace judge::tools
