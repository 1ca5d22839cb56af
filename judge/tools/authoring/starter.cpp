#include "judge/tools/authoring/starter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/json.hpp"
#include "judge/base/words.hpp"
#include "judge/model/language/language.hpp"
#include "judge/model/pack/catalog.hpp"
#include "judge/model/pack/pack.hpp"
#include "judge/model/submission/submission.hpp"

namespace judge {
namespace {

const Language& starter_language(const Pack& pack, const Languages& languages, const std::string& named) {
  const fs::path templates = pack.root / "attachments/templates";
  Words offered;
  for (const Language& language : languages.all()) {
    if (language.variant_of.empty() && fs::is_directory(templates / language.code))
      offered.push_back(language.id);
  }
  const bool has_python = offered.empty() || std::ranges::count(offered, "python") > 0;
  const Language& language = languages.named(!named.empty() ? named : has_python ? "python" : offered[0]);
  if (!pack.languages.empty() && std::ranges::count(pack.languages, language.code) == 0) {
    throw UserError(fmt::format("{} does not take {}; it takes: {}", pack.name, language.name,
                                join(pack.languages, ", ")));
  }
  return language;
}

void refuse_other_language(const fs::path& folder, const Languages& languages, const Language& language) {
  if (!fs::exists(folder)) return;
  Files present;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (!is_litter(entry.path().filename())) present[entry.path().filename()];
  }
  for (const Language* other : languages.present_in(present)) {
    if (other->code == language.code) continue;
    throw UserError(fmt::format("{} holds {} already, and a submission has one language; name another folder",
                                folder.string(), other->name));
  }
}

}  // namespace

void start_submission(const StarterRequest& request) {
  const fs::path pack_path = find_pack(request.problem);
  const Pack pack = load_pack(pack_path);
  const Languages languages;
  const Language& language = starter_language(pack, languages, request.language);

  Files files = read_tree(pack.root / "attachments/templates" / language.code);
  std::erase_if(files, [](const auto& file) { return is_litter(file.first); });
  const bool has_starter = !files.empty();
  if (!has_starter) files = language.hello;
  if (const fs::path statement = statement_file(pack); !statement.empty()) {
    files["statement" + statement.extension().string()] = with_constants(pack, read_file(statement));
  }
  const fs::path folder = request.folder.empty() ? pack.name : request.folder;
  // A relative path lets the two folders move together.
  json::object settings{{"problem", pack_path == request.problem
                                        ? fs::relative(fs::absolute(pack_path), fs::absolute(folder)).string()
                                        : request.problem}};
  if (!language.variant_of.empty()) settings["language"] = language.id;
  files["judge.json"] = to_json_text(settings) + "\n";

  if (fs::exists(folder) && !fs::is_directory(folder))
    throw UserError(folder.string() + " is a file; name a folder");
  for (const auto& [name, text] : files) {
    if (!fs::exists(folder / name) || read_file(folder / name) == text) continue;
    throw UserError(fmt::format("{} is already there, so nothing was written; name another folder",
                                (folder / name).string()));
  }
  refuse_other_language(folder, languages, language);
  write_tree(folder, files);
  if (!has_starter) fmt::print("There is no starter in {}, so this one only prints hello.\n", language.name);
  for (const auto& [name, text] : files) fmt::print("wrote {}\n", printable((folder / name).string()));
  fmt::print("Read the statement, edit the code, then: judge run {}\n",
             printable(shell_word(folder.string())));
}

}  // namespace judge
