#include "judge/cli/output_guard.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.hpp"
#include "judge/base/files.hpp"
#include "judge/report/class/publish.hpp"
#include "judge/report/gradescope.hpp"
#include "judge/report/html.hpp"

namespace judge::cli {
namespace {

bool is_own_report(const fs::path& file) {
  std::error_code absent;
  if (!fs::is_regular_file(file, absent)) return false;
  const std::string text = base::read_user_file(file, 1 << 20);
  return report::is_own_page(text) || report::is_gradescope_json(text);
}

// Writing replaces a link, and not what it leads to, so the link's own place counts too.
bool lies_in(const fs::path& file, const fs::path& folder) {
  std::error_code absent;
  for (fs::path above :
       {fs::canonical(file, absent).parent_path(), fs::canonical(fs::absolute(file).parent_path(), absent)}) {
    for (; above.has_relative_path(); above = above.parent_path()) {
      if (fs::equivalent(above, folder, absent)) return true;
    }
  }
  return false;
}

void guard(std::string_view option, const fs::path& file, const Inputs& inputs, const fs::path& witness) {
  std::error_code absent;
  if (!fs::is_regular_file(file, absent)) return;
  const auto replaces = [&](const fs::path& input) {
    return fs::equivalent(file, input, absent) || (lies_in(file, input) && !is_own_report(witness));
  };
  if (std::ranges::any_of(inputs, replaces)) {
    throw base::UserError(
        fmt::format("{} would replace {}, which is among this command's inputs; write somewhere else", option,
                    file.string()));
  }
}

}  // namespace

Inputs with_references(Inputs inputs, const course::References& references) {
  for (const Words& paths : {references.starters, references.earlier})
    inputs.insert(inputs.end(), paths.begin(), paths.end());
  return inputs;
}

void guard_output_file(std::string_view option, const fs::path& file, const Inputs& inputs) {
  guard(option, file, inputs, file);
}

void guard_output_folder(const fs::path& folder, bool with_gradebook, const Inputs& inputs) {
  for (const std::string& name : report::published_names(with_gradebook))
    guard("--out", folder / name, inputs, folder / "index.html");
}

}  // namespace judge::cli
