// Finds the files that a C or C++ project's #include lines mean, as its author's build would: in any of its
// folders, in any letter case, and with either kind of slash.
#pragma once

#include <set>

#include "judge/model/language/language.hpp"

namespace judge::model {

// The folders that the compiler searches for <headers>, before the system's and after them. The first is for
// a header that lies at the project's top under exactly that name.
inline constexpr std::string_view kFirstHeaderFolder = ".judge/first/";
inline constexpr std::string_view kLastHeaderFolder = ".judge/last/";

struct Includes {
  std::set<std::string> included;  // the files that another includes
  // For each #include that the compiler would not resolve, a header where it looks, which includes the file
  // that was meant.
  Files forwarding_headers;
  Words notes;
};

Includes resolve_includes(const Files& files, const Language& language);

}  // namespace judge::model
