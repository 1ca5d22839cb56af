#include "judge/tools/authoring/amalgamate.hpp"

#include <set>

#include "judge/base/words.hpp"

namespace judge::tools {
namespace {

constexpr std::string_view oracle_include = "#include \"oracles/";

// Empty if the text includes none.
std::string first_oracle_header(std::string_view text) {
  const std::size_t at = text.find(oracle_include);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + oracle_include.size());
  return std::string(text.substr(0, text.find('"')));
}

struct JoinedSource {
  const Files& sources;
  std::set<std::string> taken;
  std::string text;

  void append(std::string_view source) {
    for (const std::string_view line : base::split(source, '\n')) {
      if (line.starts_with(oracle_include)) {
        take(first_oracle_header(line));
      } else if (line != "#pragma once") {
        text.append(line).push_back('\n');
      }
    }
  }

  void take(const std::string& name) {
    if (taken.insert(name).second) append(sources.at(name));
  }
};

}  // namespace

std::string amalgamate(const std::string& main, const Files& sources) {
  JoinedSource joined{sources};
  joined.append(main);
  for (std::size_t before = 0; before != joined.taken.size();) {
    before = joined.taken.size();
    for (const auto& [name, source] : sources) {
      if (name.ends_with(".cpp") && joined.taken.contains(first_oracle_header(source))) joined.take(name);
    }
  }
  return joined.text;
}

}  // namespace judge::tools
