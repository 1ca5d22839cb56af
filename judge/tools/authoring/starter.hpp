// What `judge init` writes for a student: the statement, starter code and a judge.json.
#pragma once

#include <string>

namespace judge::tools {

struct StarterRequest {
  std::string problem;
  std::string folder;
  std::string language;
};

// Writes the files, and prints what it did. If that would overwrite any work, it writes
// nothing and throws UserError.
void start_submission(const StarterRequest& request);

}  // namespace judge::tools
