// The files beside a program's sources, which it may open as it runs.
#pragma once

#include "judge/model/language/language.hpp"

namespace judge::model {

// The folder whose files are copied into the working folder for each run. All others are read-only there.
inline constexpr std::string_view kWritableFolder = ".judge/writable/";

// Adds, at the top level, the data files in the folder of `entry_file`, since its author may run it from
// either. Then adds to kWritableFolder each small data file that a source names, since it may be written.
void place_data_files(Files& files, const Language& language, const std::string& entry_file);

// Hints for a program that failed: at files that its sources name, and that it will not find here.
Words missing_file_hints(const Files& files, const Language& language);

}  // namespace judge::model
