// Takes packs into the daemon. Each is copied into the database, so its version never changes under a result.
#pragma once

#include "judge/server/api/daemon.hpp"

namespace judge::server {

struct Loading {
  std::vector<std::string> faults;  // if there are any, nothing was stored
  std::vector<std::string> warnings;
};

// Verifies the pack, and then makes it the problem's present one. Throws UserError for a name that will not
// do.
Loading load_problem(Daemon& daemon, const std::string& name, std::string_view archive);

// On the first start only, opens the bundled packs, which are verified when the judge is built. Returns their
// names.
std::vector<std::string> offer_bundled_packs(Database& database);

}  // namespace judge::server
