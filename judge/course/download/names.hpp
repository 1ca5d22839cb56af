// What the names in a download say: whose each entry is, and from which attempt. No function reads a file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/course/roster.hpp"
#include "judge/course/time.hpp"

namespace judge::course {

struct NameParts {
  Person who;
  std::optional<Time> time;
  int attempt = 0;
  bool marked_late = false;  // Canvas says that an upload is late, but not when it came
  std::string file;          // what the student called it; may be empty for a folder
  bool is_receipt = false;   // Blackboard's record of an attempt
  bool in_doubt = false;     // the name can be read as someone else's, too
};

// One for each name, in order; none where it does not fit.
using Readings = std::vector<std::optional<NameParts>>;

// name[_LATE]_USER_FILE_original. Where a name's numbers can be read in several ways, the roster decides, or
// else the form of the other names does.
Readings read_canvas_names(const std::vector<std::string>& names, const Roster& roster);

// Full Name_PARTICIPANT_assignsubmission_file[_original]
Readings read_moodle_names(const std::vector<std::string>& names);

// assignment_username_attempt_TIME[_original]. `usernames` are those known to occur, which tell where the
// assignment's title ends.
Readings read_blackboard_names(const std::vector<std::string>& names,
                               const std::vector<std::string>& usernames, const TimeZone& zone);

struct Receipt {
  std::string name;
  std::string username;
  std::vector<std::pair<std::string, std::string>> files;  // the name in the download, and the student's own
};
Receipt parse_receipt(std::string_view text);

// A pattern holds {student}, and may hold {name}, {time}, {attempt}, {file} and *. Throws UserError.
Readings read_patterned_names(const std::vector<std::string>& names, const std::string& pattern,
                              const Roster& roster, const TimeZone& zone);

bool has_archive_extension(const std::string& name);

// Without ".py", ".zip" or ".tar.gz".
std::string without_extension(const std::string& file);

}  // namespace judge::course
