#include "judge/model/submission/renaming.hpp"

#include <algorithm>

#include "judge/base/words.hpp"

namespace judge::model {
namespace {

bool holds_only(std::string_view text, std::string_view letters) {
  return text.find_first_not_of(letters) == std::string_view::npos;
}

bool is_suffix(std::string_view text, Suffixes suffixes) {
  const bool code = text.starts_with('-') && holds_only(text, "-0123456789abcdefABCDEF");
  const bool uuid = code && text.size() == 37 && text.rfind('-') == 24;
  const bool counter = code && text.size() <= 3 && text[1] != '0' && holds_only(text.substr(1), "0123456789");
  const bool number = text.find_first_of(" -(") == 0 && holds_only(text, " -()0123456789");
  return uuid || counter || (suffixes >= Suffixes::numbers && number) ||
         (suffixes >= Suffixes::codes && code);
}

}  // namespace

Words earlier_names(const std::string& name, Suffixes suffixes) {
  const std::size_t tar = name.rfind(".tar.");
  const std::size_t end = std::min(tar != std::string::npos ? tar : name.rfind('.'), name.size());
  Words names;
  for (std::size_t at = 1; at + 1 < end; ++at) {
    if (is_suffix(std::string_view(name).substr(at, end - at), suffixes))
      names.push_back(name.substr(0, at) + name.substr(end));
  }
  names.push_back(name);
  return names;
}

std::string without_canvas_suffix(const std::string& name) {
  return earlier_names(name, Suffixes::canvas).front();
}

bool is_renamed(const std::string& name, const std::string& wanted) {
  return std::ranges::count(earlier_names(base::lower_case(name), Suffixes::numbers),
                            base::lower_case(wanted)) > 0;
}

}  // namespace judge::model
