#include "judge/engine/build/project_build.hpp"

#include <algorithm>

#include "judge/base/words.hpp"
#include "judge/engine/build/libraries.hpp"

namespace judge::engine {

bool builds_itself(const model::Pack& pack, const model::Language& language) {
  return pack.build.project && language.syntax == model::Syntax::c;
}

Words instrumenting_flags(const model::Language& language) {
  Words flags;
  std::ranges::copy_if(language.compile.at(0), std::back_inserter(flags), [](const std::string& word) {
    return word.starts_with("-fsanitize") || word.starts_with("-fno-sanitize") ||
           model::is_one_of(word, {"-g", "-O0", "-Og", "-no-pie", "-fno-omit-frame-pointer"});
  });
  return flags;
}

void use_build_tool(Program& program, const model::Pack& pack) {
  model::Language& language = program.language;
  if (!builds_itself(pack, language)) return;
  const model::ProjectBuild& build = *pack.build.project;
  require_program("make");
  require_program(build.tool);
  for (const fs::directory_entry& entry : fs::directory_iterator("/usr/share")) {
    const std::string name = entry.path().filename();
    if (name.starts_with("cmake") || name == "pkgconfig") program.reads.push_back(entry.path());
  }
  // What a student built at home must not pass for this build's work.
  std::erase_if(program.files, [&](const auto& file) {
    return std::ranges::any_of(
        build.outputs, [&](const std::string& output) { return ("/" + file.first).ends_with("/" + output); });
  });
  add_runner_files(program, "project", ".judge/");
  const bool for_suite = model::suite_of(pack.checking) != nullptr;
  Words step{"/bin/sh",
             ".judge/build.sh",
             build.tool,
             base::join(instrumenting_flags(language), " "),
             base::join(build.outputs, " "),
             for_suite ? kObjectFolder : ""};
  step.insert(step.end(), build.arguments.begin(), build.arguments.end());
  language.compile = {step};
  language.precompile.clear();
  program.left_out.clear();
}

}  // namespace judge::engine
