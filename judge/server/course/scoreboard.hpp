// The standings. Each student's cells are cached until one of their submissions changes, so a request costs
// the same however many submissions there are.
#pragma once

#include <map>
#include <mutex>

#include "judge/course/standings.hpp"
#include "judge/server/store/sqlite.hpp"

namespace judge::server {

course::Contest load_contest(Connection& db);
void save_contest(Connection& db, const course::Contest& contest);

class Scoreboard {
 public:
  // The standings, in order of rank, of the students who have a submission that counts
  // for one of these problems.
  std::vector<course::Standing> standings(Connection& db, const course::Contest& contest,
                                          const std::vector<std::string>& problems, bool behind_freeze);

 private:
  struct Cells {
    std::int64_t revision = -1;
    std::map<std::string, course::Cell> open;  // by problem
    std::map<std::string, course::Cell> frozen;
  };

  std::mutex mutex_;
  course::Contest contest_;
  std::map<std::string, Cells> by_user_;
};

}  // namespace judge::server
