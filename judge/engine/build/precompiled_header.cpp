#include "judge/engine/build/precompiled_header.hpp"

#include <algorithm>

#include "judge/model/project/includes.hpp"

namespace judge::engine {

Program header_program(const model::Language& language) {
  Program program{.language = language, .entry = "all.h"};
  program.files = {{"all.h", "#include <" + language.precompiled_header + ">\n"}};
  // Once it has used the precompiled header, GCC looks for the header itself in that folder alone.
  program.aliases = {{language.precompiled_header, "#include_next <" + language.precompiled_header + ">\n"}};
  program.language.compile = {language.precompile};
  program.language.run = {"./" + language.precompiled_header + ".gch"};
  return program;
}

bool can_use_precompiled(const Program& program) {
  const model::Language& language = program.language;
  const auto shadows = [](const auto& file) { return file.first.starts_with(model::kFirstHeaderFolder); };
  if (language.precompile.empty() || std::ranges::any_of(program.aliases, shadows)) return false;
  const Words sources = model::sources_of(program.files, language);
  bool used = false;
  for (const std::string& name : model::source_text_of(program.files, language)) {
    const std::string& text = program.files.at(name);
    if (text.find(language.precompiled_header) == std::string::npos) continue;
    const std::string wanted = "#include<" + language.precompiled_header + ">";
    std::string start;
    for (const model::Token& token : model::tokenize(text, language.syntax)) {
      if (start.size() < wanted.size()) start += token.text;
    }
    if (start != wanted || std::ranges::count(sources, name) == 0) return false;
    used = true;
  }
  return used;
}

}  // namespace judge::engine
