// The failures that are not verdicts, by whose fault they are. Each message names the cause and the remedy.
#pragma once

#include <stdexcept>

namespace judge {

// Bad usage or unreadable input: exit status 2.
struct UserError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A broken or unsupported pack: exit status 3.
struct PackError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The machine cannot do the job: exit status 3, as for any other std::exception.
struct HostError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A language's compiler or interpreter is absent, or fails its self-test.
struct MissingToolchain : HostError {
  using HostError::HostError;
};

// A stop was requested. Deliberately no std::exception, so that no handler of failures takes it for one.
struct Interrupted {};

}  // namespace judge
