#include "judge/tools/stress/saved_case.hpp"

#include "judge/base/digest.hpp"
#include "judge/base/error.hpp"
#include "judge/base/files.hpp"
#include "judge/base/places.hpp"
#include "judge/engine/cache/cache.hpp"

namespace judge::tools {
namespace {

void write_case(const Files& files, const fs::path& input) {
  for (const auto& [ending, text] : files) base::write_file(fs::path(input).replace_extension(ending), text);
}

}  // namespace

void require_new_case(const fs::path& file) {
  if (file.extension() != ".in")
    throw base::UserError("--save takes a name that ends in .in, such as small.in");
  for (const char* ending : {".in", ".ans", ".yaml"}) {
    const fs::path other = fs::path(file).replace_extension(ending);
    if (fs::exists(other))
      throw base::UserError("--save: " + other.string() + " already exists; choose another name");
  }
}

fs::path save_case(const Files& files, const fs::path& file) {
  if (!file.empty()) return write_case(files, file), file;
  const engine::Cache cache(base::cache_folder());
  if (!cache.writable()) return {};
  // The key is short, because a person sees it in a command.
  return cache.put_folder("cases", base::digest_files(files).substr(0, 12), [&](const fs::path& folder) {
    write_case(files, folder / "case.in");
  }) / "case.in";
}

}  // namespace judge::tools
