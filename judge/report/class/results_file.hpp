// results.json. Each submission has a line of its own, so that a class of any size is written and read back
// one result at a time.
#pragma once

#include <functional>

#include "judge/course/sheet.hpp"

namespace judge::report {

// Puts a result in the work folder under a new name, which it returns. Passed tests lose their dialogues.
std::string store_result(const fs::path& work, model::Result result);

// Replaces `file` atomically. `work` holds the rows' results, and must be on the same file system.
void write_results(const fs::path& file, const course::Sheet& sheet, const fs::path& work);

// Calls `take` for each row that has a result, with that result's JSON. Throws UserError.
course::Sheet read_results(const fs::path& file,
                           const std::function<void(course::GradeRow&, const base::Fields&)>& take);

// Reads the rows but does not parse their results, so the fields that summarise() fills
// stay unset. Throws UserError.
course::Sheet read_grades(const fs::path& file);

}  // namespace judge::report
