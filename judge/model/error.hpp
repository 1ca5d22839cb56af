// The failures that are a pack's or a submission's fault. base/error.hpp has the rest.
#pragma once

#include <stdexcept>

#include "judge/base/error.hpp"

namespace judge::model {

// A broken or unsupported pack: exit status 3.
struct PackError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// What a student handed in cannot be taken for a program. This is the only failure that may become a grade.
struct SubmissionError : base::UserError {
  using base::UserError::UserError;
};

// Calls `examine`, and rethrows any UserError as a SubmissionError. `examine` must look
// only at a student's files.
template <class Examine>
auto blaming_student(Examine examine) {
  try {
    return examine();
  } catch (const base::UserError& error) {
    throw SubmissionError(error.what());
  }
}

}  // namespace judge::model
