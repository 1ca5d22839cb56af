#include <algorithm>
#include <initializer_list>

#include "judge/base/words.hpp"
#include "judge/model/submission/submission.hpp"

namespace judge::model {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool is_litter_folder(std::string_view folder, std::string_view next) {
  return is_among(folder,
                  {"__macosx", "__pycache__", "node_modules", "venv", "site-packages", "cmakefiles"}) ||
         folder.starts_with("cmake-build-") || folder.ends_with(".dsym") ||
         (is_among(folder, {"obj", "bin", "target", "x64"}) &&
          is_among(next, {"debug", "release", "classes"}));
}

bool is_litter_file(const std::string& name) {
  return name.ends_with('~') || name.starts_with('#') || name.starts_with("~$") ||
         name.ends_with(":zone.identifier") ||
         is_among(name,
                  {"thumbs.db", "desktop.ini", "a.out", "tempcoderunnerfile.py", "tempcoderunnerfile.cpp"}) ||
         is_among(fs::path(name).extension().string(),
                  {".o", ".obj", ".a", ".so", ".dll", ".exe", ".pdb", ".gch", ".class", ".pyc", ".wbc",
                   ".swp", ".bak", ".orig", ".iml"});
}

}  // namespace

bool is_litter(const std::string& name) {
  const std::string lower = base::lower_case(name);
  const std::vector<std::string_view> parts = base::split(lower, '/');
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const bool last = i + 1 == parts.size();
    if (parts[i].starts_with('.') || (!last && is_litter_folder(parts[i], parts[i + 1]))) return true;
  }
  return !parts.empty() && !name.ends_with('/') && is_litter_file(std::string(parts.back()));
}

}  // namespace judge::model
