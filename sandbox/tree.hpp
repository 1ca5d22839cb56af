// Walks folders that a program has had its hands on. Every step is relative to a descriptor and follows no
// link, and only regular files are opened, so nothing that it left can lead the walk elsewhere or stall it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sandbox {

// Who runs programs when the judge is root, which is exempt from some limits: `nobody`.
inline constexpr unsigned kGuest = 65534;

std::vector<std::string> entries_of(int folder);

struct TreeSize {
  std::uint64_t bytes = 0;
  std::uint64_t files = 0;
};

// Gives up, with more than `most_files`, where the tree is too large, too deep or unreadable.
TreeSize measure_tree(int folder, std::uint64_t most_files);

// Copies the regular files and folders in `from` into `to`. Files get `mode`; folders are as open.
// Throws Error, also if there are more than `most_bytes`.
void copy_tree(int from, int to, unsigned mode, std::uint64_t most_bytes = UINT64_MAX);

// Removes the entry and all below it, whatever their modes and depth.
void remove_tree(int parent, const std::string& name);

}  // namespace sandbox
