#include "judge/engine/suite/macro_guard.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "judge/base/aliases.hpp"
#include "judge/base/words.hpp"
#include "judge/model/source/lexer.hpp"

namespace judge::engine {
namespace {

struct Macro {
  std::string_view line;
  std::set<std::string_view> uses;  // the words of its body, less its parameters
  bool is_frameworks = false;       // it names the framework, or uses a macro that does
};

std::map<std::string_view, Macro> read_macros(std::string_view definitions) {
  constexpr std::string_view kDefine = "#define ";
  std::map<std::string_view, Macro> macros;
  for (const std::string_view line : base::split(definitions, '\n')) {
    if (!line.starts_with(kDefine)) continue;
    const std::string_view text = line.substr(kDefine.size());
    const std::string_view head = text.substr(0, text.find(' '));
    Macro& macro = macros[head.substr(0, head.find('('))];
    macro.line = line;
    for (const model::Token& token : model::tokenize(text.substr(head.size()), model::Syntax::c)) {
      if (token.kind == model::Token::Kind::word) macro.uses.insert(token.text);
    }
    for (const model::Token& token : model::tokenize(head, model::Syntax::c)) macro.uses.erase(token.text);
    macro.is_frameworks = std::ranges::any_of(
        Words{"GTEST", "GMOCK", "testing::", "CATCH", "Catch::"},
        [&](const std::string& sign) { return text.find(sign) != std::string_view::npos; });
  }
  return macros;
}

}  // namespace

std::string macro_guard(std::string_view definitions) {
  std::map<std::string_view, Macro> macros = read_macros(definitions);
  const auto is_frameworks = [&](std::string_view name) {
    return macros.contains(name) && macros.at(name).is_frameworks;
  };
  for (bool grew = true; std::exchange(grew, false);) {
    for (auto& [name, macro] : macros) {
      if (!macro.is_frameworks && std::ranges::any_of(macro.uses, is_frameworks))
        grew = macro.is_frameworks = true;
    }
  }
  std::set<std::string_view> names;
  for (const auto& [name, macro] : macros) {
    if (!macro.is_frameworks) continue;
    names.insert(name);
    names.insert(macro.uses.begin(), macro.uses.end());
  }
  std::string guard = "#pragma GCC system_header\n";
  for (const std::string_view name : names) {
    // These are the compiler's own, or operators, and cannot be undefined.
    if (name.starts_with('_') ||
        model::is_one_of(name, {"defined", "and", "or", "not", "xor", "compl", "bitand", "bitor", "not_eq"}))
      continue;
    guard.append("#undef ").append(name).append("\n");
    if (macros.contains(name)) guard.append(macros.at(name).line).append("\n");
  }
  return guard;
}

}  // namespace judge::engine
