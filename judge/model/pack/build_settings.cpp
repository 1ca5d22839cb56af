#include "judge/model/pack/build_settings.hpp"

#include <algorithm>

#include "judge/base/digest.hpp"
#include "judge/base/escape.hpp"
#include "judge/base/words.hpp"

namespace judge::model {
namespace {

bool is_made_of(std::string_view text, std::string_view others) {
  return !text.empty() && std::ranges::all_of(text, [&](unsigned char one) {
    return std::isalnum(one) != 0 || others.find(static_cast<char>(one)) != std::string_view::npos;
  });
}

// Unless the pack names the package, it is guessed by Debian's rules for names.
Library library_named(const base::Fields& at, const std::string& name, const std::string& package) {
  const auto library = [&](Library::Kind kind, const std::string& guess) {
    return Library{kind, name,
                   package.empty() ? base::replace_all(base::lower_case(guess), "_", "-") : package};
  };
  if (name.starts_with("-l") && is_made_of(name.substr(2), "_+-."))
    return library(Library::Kind::linked, "lib" + name.substr(2) + "-dev");
  if (name.ends_with(".jar") && name.find(':') == std::string::npos)
    return library(Library::Kind::jar, "lib" + fs::path(name).stem().string() + "-java");
  if (!is_made_of(name, "_")) {
    at.fail("libraries", "holds " + base::quote(name) +
                             ", which is not a Python module such as numpy, a jar such as gson.jar, or a "
                             "linker's flag such as -lgmp");
  }
  return library(Library::Kind::python_module, "python3-" + name);
}

ProjectBuild read_project_build(const base::Fields& fields) {
  fields.allow_only({"tool", "arguments", "output"});
  ProjectBuild build{fields.required_text("tool"), fields.texts("arguments"), fields.texts("output")};
  if (build.tool != "make" && build.tool != "cmake") fields.fail("tool", "must be make or cmake");
  if (build.outputs.empty()) fields.fail("output", "is missing; name the file that the build makes");
  for (const std::string& output : build.outputs) {
    if (!is_made_of(output, "_+-./") || output.starts_with('/') || output.find("..") != std::string::npos)
      fields.fail("output", "must be a file's name or path in the submission, without spaces");
  }
  return build;
}

MemoryCheck read_memory_check(const base::Fields& fields) {
  fields.allow_only({"tool", "groups"});
  const std::string tool = fields.text("tool", "sanitizers");
  if (tool != "sanitizers" && tool != "valgrind") fields.fail("tool", "must be sanitizers or valgrind");
  if (fields.texts("groups").empty()) fields.fail("groups", "is missing; name the groups to check");
  return {tool == "valgrind" ? MemoryCheck::Tool::valgrind : MemoryCheck::Tool::sanitizers,
          fields.texts("groups")};
}

}  // namespace

std::vector<Library> read_libraries(const base::Fields& fields) {
  const json::value* list = fields.find("libraries");
  if (list == nullptr) return {};
  if (!list->is_array()) fields.fail("libraries", R"(must be a list, such as ["numpy"])");
  std::vector<Library> libraries;
  for (const json::value& item : list->as_array()) {
    if (item.is_string()) {
      libraries.push_back(library_named(fields, std::string(item.as_string()), ""));
      continue;
    }
    const base::Fields entry(item, std::string(base::trim(fields.about("libraries", ""))));
    entry.allow_only({"name", "package"});
    libraries.push_back(library_named(fields, entry.required_text("name"), entry.text("package")));
  }
  return libraries;
}

BuildSettings read_build_settings(const base::Fields& fields) {
  BuildSettings settings{.libraries = read_libraries(fields)};
  if (fields.find("build") != nullptr) settings.project = read_project_build(fields.object("build"));
  if (fields.find("memory_check") != nullptr)
    settings.memory_check = read_memory_check(fields.object("memory_check"));
  for (const char* key : {"libraries", "build", "memory_check"}) {
    if (const json::value* value = fields.find(key))
      settings.fingerprint = base::digest({settings.fingerprint, key, base::to_json_text(*value)});
  }
  return settings;
}

}  // namespace judge::model
