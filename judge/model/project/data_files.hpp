// The files beside a program's sources, which it may open as it runs.
#pragma once

#include "judge/model/language/language.hpp"

namespace judge::model {

// The folder whose files are copied into the working folder for each run. All others are read-only there.
inline constexpr std::string_view kWritableFolder = ".judge/writable/";

// Adds, at the top level, the data files in the folder of `entry_file`, since its author may run it from
// either, and each that a source names in another letter case or with backslashes. Then adds to
// kWritableFolder each small data file that a source names, since it may be written.
void place_data_files(Files& files, const Language& language, const std::string& entry_file);

// Copies of the `own` files among `files` below the folders that were taken from around them, if a source
// names one of those folders, as in "src/words.txt" or `from src import core`.
Files under_wrapper(const Files& files, const Files& own, const Language& language,
                    const std::string& wrapper);

// The project's folders that a source names in a string, since it may make files there.
Words named_folders(const Files& files, const Language& language);

// Hints for a program that failed: at files that its sources name, and that it will not find here.
Words missing_file_hints(const Files& files, const Language& language);

}  // namespace judge::model
