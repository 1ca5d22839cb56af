// Reads what one attempt holds.
#pragma once

#include <string>
#include <vector>

#include "judge/course/download/download.hpp"
#include "judge/model/submission/submission.hpp"

namespace judge {

// All its parts as one submission, under the names that the student gave them. Throws UserError if that is
// the student's to mend, and HostError if it is the download's or this machine's.
Submission load_upload(const Upload& upload);

// The paths of the files in it and in its archives, as far as they can be read, whatever their size.
std::vector<std::string> paths_in(const Upload& upload);

}  // namespace judge
