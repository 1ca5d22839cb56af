// Brings a pack's data/ up to date with what has been made. It replaces and removes only files that it wrote
// itself, and that nobody has edited since.
#pragma once

#include "judge/model/generators/manifest.hpp"

namespace judge::tools {

// A test, or a group's settings.
struct MadeEntry {
  model::ManifestEntry record;            // without its digests
  std::map<std::string, fs::path> files;  // by ending
};

// Each is a list of names below data/.
struct DataChanges {
  Words written;
  Words unchanged;
  Words removed;
  Words kept;  // made or edited by hand, and so left as they are
};

DataChanges update_data(const model::Pack& pack, const std::map<std::string, MadeEntry>& made);

}  // namespace judge::tools
