#include "judge/model/pack/pack.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/archive.hpp"
#include "judge/base/error.hpp"
#include "judge/base/places.hpp"
#include "judge/base/words.hpp"
#include "judge/model/error.hpp"
#include "judge/model/pack/readers.hpp"

namespace judge {
namespace {

constexpr ArchiveLimits kPackArchiveLimits{.bytes = 8ULL << 30, .files = 200'000};

void unpack(Pack& pack, const fs::path& archive) {
  if (!is_archive(read_file(archive, 512))) {
    throw PackError(archive.string() + ": a pack is a folder that holds problem.yaml, or an archive of one");
  }
  pack.unpacked = std::make_shared<TempDir>();
  const std::string file = archive.filename();
  pack.root = pack.unpacked->path() / ("_" + file);
  pack.name = file.substr(0, file.find('.'));
  extract_archive(archive, pack.root, kPackArchiveLimits);
  while (!fs::exists(pack.root / "problem.yaml")) {
    const std::vector<fs::path> entries = pack_entries(pack.root);
    if (entries.size() != 1 || !fs::is_directory(entries[0]) || fs::is_symlink(entries[0])) break;
    pack.root = entries[0];
    pack.name = pack.root.filename();
  }
}

// Otherwise a pack could have the judge hand any of the host's files to its programs.
void refuse_outside_links(const Pack& pack) {
  for (const auto& entry : fs::recursive_directory_iterator(pack.root)) {
    if (!entry.is_symlink() || !entry.path().string().starts_with((pack.root / "data/").string())) continue;
    std::error_code error;
    const fs::path target = fs::canonical(entry, error);
    if (error && entry.path().extension() != ".in" && entry.path().extension() != ".ans") continue;
    if (error || !target.string().starts_with((pack.root / "").string())) {
      throw PackError(fmt::format("{}: this link leads {}; put the file itself in the pack",
                                  entry.path().string(), error ? "nowhere" : "outside the pack"));
    }
  }
}

void read_pack(Pack& pack, const fs::path& path) {
  if (fs::is_directory(path)) {
    pack.root = fs::canonical(path);
    pack.name = pack.root.filename();
  } else {
    unpack(pack, path);
  }
  if (!fs::exists(pack.root / "problem.yaml")) {
    throw PackError(fmt::format("{}: there is no problem.yaml. `judge new NAME` makes a pack to start from.",
                                path.string()));
  }
  refuse_outside_links(pack);
  read_settings(pack);
  read_test_data(pack, read_metadata(pack));
  const bool bundled = fs::weakly_canonical(data_path("problems")) == pack.root.parent_path();
  pack.submissions = bundled ? data_path("submissions") / pack.name : pack.root / "submissions";
}

}  // namespace

std::vector<fs::path> pack_entries(const fs::path& folder) {
  std::vector<fs::path> entries;
  if (!fs::is_directory(folder)) return entries;
  for (const auto& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    const bool ignored = name.starts_with('.') || name.starts_with('-') || name.ends_with('~') ||
                         name == "__MACOSX" || name == "__pycache__";
    if (!ignored) entries.push_back(entry.path());
  }
  std::ranges::sort(entries);
  return entries;
}

fs::path first_existing(const Pack& pack, const Words& names) {
  const auto found =
      std::ranges::find_if(names, [&](const auto& name) { return fs::exists(pack.root / name); });
  return pack.root / (found != names.end() ? *found : names.front());
}

Pack load_pack(const fs::path& path) {
  Pack pack;
  const auto as_pack_error = [&](const std::string& message) {
    return PackError(pack.unpacked ? replace_all(message, (pack.unpacked->path() / "_").string(), "")
                                   : message);
  };
  try {
    read_pack(pack, path);
  } catch (const HostError&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw as_pack_error(error.what());
  }
  return pack;
}

fs::path statement_file(const Pack& pack) {
  const std::vector<fs::path> files = pack_entries(first_existing(pack, {"statement", "problem_statement"}));
  for (const char* ending : {".en.md", ".md", ".en.pdf", ".pdf", ".en.tex", ".tex"}) {
    for (const fs::path& file : files) {
      if (file.filename().string().starts_with("problem.") && file.string().ends_with(ending)) return file;
    }
  }
  return {};
}

std::string with_constants(const Pack& pack, std::string text) {
  for (const auto& [name, value] : pack.constants)
    text = replace_all(std::move(text), "{{" + name + "}}", value);
  return text;
}

std::string group_name(const std::string& path) {
  return path.starts_with("secret/") ? path.substr(7) : path;
}

}  // namespace judge
