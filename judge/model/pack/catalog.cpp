#include "judge/model/pack/catalog.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/json.hpp"
#include "judge/base/places.hpp"
#include "judge/base/words.hpp"
#include "judge/model/pack/readers.hpp"
#include "judge/model/submission/renaming.hpp"

namespace judge::model {
namespace {

Words names_in(const std::vector<CatalogEntry>& entries) {
  Words names;
  for (const CatalogEntry& entry : entries) names.push_back(entry.name);
  return names;
}

bool claims_any(const fs::path& pack, const Files& files) {
  const fs::path file = pack / "judge.json";
  if (!fs::exists(file)) return false;
  const json::value settings = base::parse_json(base::read_file(file), file.string());
  return std::ranges::any_of(base::Fields(settings, file).texts("claims"), [&](const std::string& claim) {
    return std::ranges::any_of(files,
                               [&](auto& one) { return is_renamed(fs::path(one.first).filename(), claim); });
  });
}

}  // namespace

std::vector<CatalogEntry> catalog() {
  const std::string folders =
      base::environment_variable("JUDGE_PROBLEMS") + ":" + base::data_path("problems").string();
  std::vector<CatalogEntry> entries;
  for (const std::string_view folder : base::split(folders, ':')) {
    for (const fs::path& path : pack_entries(folder)) {
      const bool shadowed = std::ranges::count(entries, path.filename().string(), &CatalogEntry::name) > 0;
      if (!shadowed && fs::exists(path / "problem.yaml")) entries.push_back({path.filename(), path});
    }
  }
  std::ranges::sort(entries, {}, &CatalogEntry::name);
  return entries;
}

fs::path find_pack(const std::string& name_or_path, const fs::path& base) {
  fs::path path = base / name_or_path;
  std::error_code ignored;
  if (fs::exists(path / "problem.yaml", ignored)) return path;
  const std::vector<CatalogEntry> entries = catalog();
  if (const auto named = std::ranges::find(entries, name_or_path, &CatalogEntry::name);
      named != entries.end()) {
    return named->path;
  }
  if (!name_or_path.empty() && fs::exists(path, ignored)) return path;
  throw base::UserError(
      fmt::format("there is no problem {}.{} Give a pack's folder, or one of: {}", base::quote(name_or_path),
                  base::suggestion(name_or_path, names_in(entries)), base::join(names_in(entries), ", ")));
}

fs::path guess_pack(const Files& files, const fs::path& path) {
  const std::vector<CatalogEntry> entries = catalog();
  for (const CatalogEntry& entry : entries) {
    if (claims_any(entry.path, files)) return entry.path;
  }
  for (fs::path folder = fs::weakly_canonical(fs::absolute(path)); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (folder.filename() == "submissions" && fs::exists(folder.parent_path() / "problem.yaml"))
      return folder.parent_path();
    const auto named = std::ranges::find(entries, folder.filename().string(), &CatalogEntry::name);
    if (named != entries.end()) return named->path;
  }
  throw base::UserError(
      fmt::format("cannot tell which problem {} is for. Add --problem with a pack's folder, or one of: {}",
                  path.string(), base::join(names_in(entries), ", ")));
}

}  // namespace judge::model
