#include "judge/model/project/includes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>

#include "judge/base/words.hpp"
#include "judge/model/project/file_names.hpp"
#include "judge/model/source/imports.hpp"

namespace judge::model {
namespace {

// These bound the time of the search. No real project comes near them.
constexpr std::size_t kMostSearches = 1000;
constexpr std::size_t kMostOfOneName = 50;

// A student's own time.h or String.h does not stand in for one of these, which the library itself includes.
bool is_system_header(const std::string& name) {
  return name.starts_with("sys/") ||
         is_one_of(name, {"assert.h", "complex.h", "ctype.h",    "errno.h",  "fcntl.h",  "fenv.h",
                          "float.h",  "getopt.h",  "inttypes.h", "limits.h", "locale.h", "malloc.h",
                          "math.h",   "memory.h",  "pthread.h",  "sched.h",  "setjmp.h", "signal.h",
                          "stdarg.h", "stdbool.h", "stddef.h",   "stdint.h", "stdio.h",  "stdlib.h",
                          "string.h", "strings.h", "time.h",     "unistd.h", "wchar.h",  "wctype.h"}) ||
         name.find_first_of("./") == std::string::npos;
}

std::string normal(const fs::path& path) { return path.lexically_normal(); }

class IncludeResolver {
 public:
  explicit IncludeResolver(const Files& files) : files_(files) {
    for (const auto& [name, text] : files) {
      if (Words& alike = by_file_name_[file_name_of(name)]; alike.size() < kMostOfOneName)
        alike.push_back(name);
    }
  }

  Includes resolve(Words to_read) {
    std::set<std::string> seen(to_read.begin(), to_read.end());
    while (!to_read.empty()) {
      const std::string includer = std::move(to_read.back());
      to_read.pop_back();
      for (const Import& header : find_imports(tokenize(files_.at(includer), Syntax::c), Syntax::c)) {
        const std::string meant = follow(includer, header);
        if (meant.empty() || meant == includer) continue;
        found_.included.insert(meant);
        if (seen.insert(meant).second) to_read.push_back(meant);
      }
    }
    return std::move(found_);
  }

 private:
  std::string follow(const std::string& includer, const Import& header) {
    const fs::path folder = fs::path(includer).parent_path();
    std::string beside = normal(folder / header.name);
    std::string from_top = normal(header.name);
    if (!header.in_angle_brackets && files_.contains(beside)) return beside;
    if (!header.in_angle_brackets && files_.contains(from_top)) return from_top;
    const bool before_system = files_.contains(from_top) && !is_system_header(header.name);
    const std::string place =
        !header.in_angle_brackets
            ? beside
            : normal(fs::path(before_system ? kFirstHeaderFolder : kLastHeaderFolder) / header.name);
    if (const auto known = searched_.find(place); known != searched_.end()) return known->second;
    if (searched_.size() == kMostSearches) return {};
    if (!by_file_name_.contains(file_name_of(header.name))) {
      const std::string lower = base::lower_case(header.name);
      if (lower != header.name && is_system_header(lower)) add_header(place, "<" + lower + ">");
      return {};
    }
    return searched_[place] = search(includer, header, place);
  }

  std::string search(const std::string& includer, const Import& header, const std::string& place) {
    const std::string written = base::replace_all(header.name, "\\", "/");
    std::string meant = best_match(header.in_angle_brackets ? "" : fs::path(includer).parent_path(), written);
    const bool exact = ("/" + meant).ends_with("/" + tail_of(written));
    if (meant.empty() || meant == includer || (is_system_header(header.name) && !exact)) return {};
    if (forward(place, meant) && !exact && !header.in_angle_brackets)
      found_.notes.push_back(fmt::format("Read the header {} as {}.", header.name, meant));
    return meant;
  }

  static std::string file_name_of(const std::string& path) {
    return base::lower_case(path.substr(path.find_last_of("/\\") + 1));
  }

  // The path without the steps up that it starts with.
  static std::string tail_of(const std::string& written) {
    std::string tail = normal(written);
    while (tail.starts_with("../")) tail.erase(0, 3);
    return tail;
  }

  // The file whose path ends as the written one does. The right letter case comes first, then the includer's
  // own folder, and then the shortest path.
  std::string best_match(const fs::path& folder, const std::string& written) const {
    const std::string tail = "/" + tail_of(written);
    Words matches = by_file_name_.at(file_name_of(written));
    std::erase_if(matches, [&](const std::string& name) {
      return !base::lower_case("/" + name).ends_with(base::lower_case(tail));
    });
    if (matches.empty()) return {};
    return std::ranges::min(matches, {}, [&](const std::string& name) {
      return std::tuple(!("/" + name).ends_with(tail), fs::path(name).parent_path() != folder,
                        is_in_test_folder(name), name.size());
    });
  }

  bool forward(const std::string& place, const std::string& meant) {
    return add_header(place,
                      '"' + fs::path(meant).lexically_relative(fs::path(place).parent_path()).string() + '"');
  }

  bool add_header(const std::string& place, const std::string& included) {
    Files& headers = found_.forwarding_headers;
    if (place.starts_with("../") || place.starts_with('/') || place.size() > NAME_MAX ||
        headers.size() == kMostSearches || place.find('\0') != std::string::npos ||
        !is_free_name(files_, place) || !is_free_name(headers, place))
      return false;
    headers[place] = "#include " + included + "\n";
    return true;
  }

  const Files& files_;
  std::map<std::string, Words> by_file_name_;    // in lower case
  std::map<std::string, std::string> searched_;  // what was found, by the forwarding header's place
  Includes found_;
};

}  // namespace

Includes resolve_includes(const Files& files, const Language& language) {
  if (language.syntax != Syntax::c) return {};
  return IncludeResolver(files).resolve(source_text_of(files, language));
}

}  // namespace judge::model
