// The format allows a link only to something else in the pack.
#include <fmt/format.h>

#include <algorithm>

#include "judge/model/error.hpp"
#include "judge/model/pack/readers.hpp"

namespace judge::model {
namespace {

// Whether judging would go on without this file, and give a student a wrong result.
bool is_missed_silently(const fs::path& name) {
  const std::string top = *name.begin();
  const auto depth = std::distance(name.begin(), name.end());
  if (top == "include" || top == "judge.json" || top == ".timelimit") return true;
  if (top == "output_validator" || top == "output_validators") return depth <= 2;
  if (top != "data") return false;
  return name.string().find(".files/") != std::string::npos ||
         std::ranges::count(Words{"", ".in", ".ans", ".yaml", ".files"}, name.extension().string()) > 0;
}

void check_link(Pack& pack, const fs::path& link) {
  const fs::path name = link.lexically_relative(pack.root);
  std::error_code broken;
  const fs::path target = fs::canonical(link, broken);
  if (!broken && (target / "").string().starts_with((pack.root / "").string())) return;
  // Editors mark an open file with a hidden link that leads nowhere.
  if (broken && name.filename().string().starts_with(".#")) return;
  const std::string complaint = fmt::format("{}: this link leads {}; put the file itself in the pack",
                                            link.string(), broken ? "nowhere" : "outside the pack");
  // A link out of data/ could make the judge pass any host file to a pack's programs. Elsewhere it is how
  // the packs of one contest share a header.
  if (broken ? is_missed_silently(name) : name.string().starts_with("data/")) throw PackError(complaint);
  warn(pack, complaint);
}

}  // namespace

void check_links(Pack& pack) {
  std::vector<fs::path> links;
  for (const auto& entry : fs::recursive_directory_iterator(pack.root)) {
    if (entry.is_symlink()) links.push_back(entry.path());
  }
  std::ranges::sort(links);
  for (const fs::path& link : links) check_link(pack, link);
}

}  // namespace judge::model
