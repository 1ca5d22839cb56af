// Loads packs into the daemon. Each pack is copied into the database, so the version that a
// result names never changes.
#pragma once

#include "judge/server/api/daemon.hpp"

namespace judge::server {

struct Loading {
  std::vector<std::string> faults;  // if there are any, nothing was stored
  std::vector<std::string> warnings;
};

// Verifies the pack, then makes it the problem's current pack. Throws UserError for an invalid name.
Loading load_problem(Daemon& daemon, const std::string& name, std::string_view archive);

// On the first start only, adds the bundled packs as open problems and returns their names. They are not
// verified here, because that is done when the judge is built.
std::vector<std::string> offer_bundled_packs(Database& database);

}  // namespace judge::server
