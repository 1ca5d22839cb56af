// Words in the form that exec and posix_spawn take them.
#pragma once

#include <string>
#include <vector>

namespace sandbox {

// The list ends with a null pointer, and is valid while `words` is unchanged.
inline std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace sandbox
