#include "judge/model/pack/names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/words.hpp"

namespace judge::model {
namespace {

bool is_leftover(const std::string& name) {
  return name.starts_with('.') || name.ends_with('~') || name == "__MACOSX" || name == "__pycache__";
}

bool starts_with_dash(const fs::path& entry) { return entry.filename().string().starts_with('-'); }

bool has_allowed_name(const fs::path& entry) { return is_allowed_name(entry.filename()); }

std::vector<fs::path> visible_entries(const fs::path& folder) {
  std::vector<fs::path> entries;
  if (!fs::is_directory(folder)) return entries;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (!is_leftover(entry.path().filename())) entries.push_back(entry.path());
  }
  std::ranges::sort(entries);
  return entries;
}

bool is_empty_folder(const fs::path& entry) {
  return fs::is_directory(entry) && visible_entries(entry).empty();
}

}  // namespace

bool is_allowed_name(const std::string& name) {
  constexpr const char* allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";
  return !name.empty() && name[0] != '-' && name[0] != '.' &&
         name.find_first_not_of(allowed) == std::string::npos;
}

std::vector<fs::path> pack_entries(const fs::path& folder) {
  std::vector<fs::path> entries = visible_entries(folder);
  std::erase_if(entries, starts_with_dash);
  return entries;
}

Members members_in(const fs::path& folder, const std::function<bool(const fs::path&)>& is_member) {
  std::vector<fs::path> entries = visible_entries(folder);
  std::erase_if(entries, std::not_fn(is_member));
  const bool some_allowed = std::ranges::any_of(
      entries, [](const fs::path& entry) { return has_allowed_name(entry) && !is_empty_folder(entry); });
  const auto warning = [](const fs::path& entry, const char* fate) {
    return fmt::format(
        "{} {}: a name may have only a-z, A-Z, 0-9, `_`, `.` and `-`, and may not start with `-`",
        entry.string(), fate);
  };
  Members members;
  for (const fs::path& entry : entries) {
    if (has_allowed_name(entry) || (!some_allowed && !starts_with_dash(entry))) {
      members.paths.push_back(entry);
    } else {
      members.warnings.push_back(warning(entry, "is ignored"));
      members.kept_all = false;
    }
  }
  if (const auto odd = std::ranges::find_if_not(members.paths, has_allowed_name); odd != members.paths.end())
    members.warnings.push_back(warning(*odd, "and its like are read here, but other judges ignore them"));
  return members;
}

fs::path misnamed_answer(const fs::path& input) {
  const std::string stem = base::lower_case(input.stem().string());
  const Words stems{stem, base::replace_all(stem, "input", "output"), base::replace_all(stem, "in", "out")};
  const std::vector<fs::path> entries = pack_entries(input.parent_path());
  for (const char* ending : {".ans", ".ans.txt", ".out", ".out.txt", ".output", ".answer", ".a", ".sol",
                             ".ok", ".expected", ".exp", ".res", ".txt"}) {
    for (const fs::path& entry : entries) {
      const std::string name = base::lower_case(entry.filename().string());
      if (std::ranges::any_of(stems, [&](const std::string& one) { return name == one + ending; }))
        return entry;
    }
  }
  return {};
}

}  // namespace judge::model
