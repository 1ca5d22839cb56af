// Unpacks a class's download. A bad entry is skipped or marked as damaged, and does not affect the others.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/base/aliases.hpp"
#include "judge/base/encoding.hpp"

namespace judge::course {

struct Skipped {
  std::string file;
  std::string reason;
};

struct Unpacked {
  std::vector<Skipped> skipped;             // links, and names that cannot be written
  std::map<fs::path, std::string> damaged;  // files that are not whole through no fault of their sender
  std::string encoding_advice;              // empty if all names are UTF-8
};

// A huge file is cut off, but at a size far above a submission's limit, so it is still refused later as too
// large. Throws UserError if the archive as a whole cannot be read, and HostError if the disk is full.
Unpacked unpack_download(const fs::path& archive, const fs::path& folder,
                         const base::NamedEncoding& encoding);

}  // namespace judge::course
