// Reads what one attempt holds.
#pragma once

#include <string>
#include <vector>

#include "judge/course/download/download.hpp"
#include "judge/model/submission/submission.hpp"

namespace judge::course {

// Reads all of an upload's parts as one submission, under the names that the student gave them.
// Throws SubmissionError if they are no program. Any other exception is the fault of the
// download or of this machine.
model::Submission load_upload(const Upload& upload);

// The names of the files in it and in its archives, whatever their size. Throws if a file cannot be read.
std::vector<std::string> paths_in(const Upload& upload);

}  // namespace judge::course
