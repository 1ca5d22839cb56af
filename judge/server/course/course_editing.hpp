// Changes the stored course file, with a record of what changed, and writes the course in force out.
#pragma once

#include <string>

#include "judge/server/course/stored_course.hpp"
#include "judge/server/course/stored_term.hpp"

namespace judge::server {

// The name that each assignment has after a change, by the one that it had. One that has gone is left out.
using Renames = std::map<std::string, std::string>;

// Stores the course file and its tables. Passing no files removes them.
//
// An assignment that got a new name keeps its records; without `renames`, which that is must be guessed. A
// student's extension or override that was set apart from the file stays, unless this changes the file's own
// entry for them: the later change holds.
void save_course(Connection& db, const Files& files, const std::string& user,
                 const std::optional<Renames>& renames = {});

// A course file and its roster, which give `judge grade` the daemon's grades. It has the extensions,
// overrides, hand grades, teams and spent late days as they are now.
Files export_course(const StoredCourse& stored, StoredTerm& term);

}  // namespace judge::server
