// The daemon's problems. Each names its current pack; earlier packs stay in the blobs table.
#pragma once

#include "judge/base/clock.hpp"
#include "judge/server/store/sqlite.hpp"

namespace judge::server {

struct Problem {
  std::string name;
  std::string title;
  std::string version;  // the hash of the pack's archive
  std::string claims;   // the file names that identify this problem, one a line
  bool open = true;
  base::Millis loaded_at = 0;
};

// Adds or replaces the problem. Replacing it does not change whether it is open.
void put_problem(Connection& db, const Problem& problem, std::string_view archive);
void set_problem_open(Connection& db, std::string_view name, bool open);

std::optional<Problem> find_problem(Connection& db, std::string_view name);
std::vector<Problem> list_problems(Connection& db);

}  // namespace judge::server
