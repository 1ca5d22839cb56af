// Turns a failed system call into an Error that names the step.
#pragma once

#include <fcntl.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <string>

#include "sandbox/fd.hpp"
#include "sandbox/outcome.hpp"

namespace sandbox {

template <class Status>
Status must(Status status, std::string_view step, std::string_view object = {}) {
  if (status >= 0) return status;
  const std::string cause = std::strerror(errno);
  throw Error(std::string("cannot ").append(step).append(object.empty() ? "" : " ").append(object) + ": " +
              cause);
}

inline Fd open_folder(const std::string& path, int at = AT_FDCWD) {
  return Fd(must(::openat(at, path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), "open", path));
}

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    must(::pipe2(ends.data(), O_CLOEXEC), "make a pipe");
    reader.reset(ends[0]);
    writer.reset(ends[1]);
  }
  Fd reader;
  Fd writer;
};

}  // namespace sandbox
