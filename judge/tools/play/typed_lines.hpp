// The lines that a person types on stdin, read without blocking.
#pragma once

#include <poll.h>

#include <optional>
#include <string>

namespace judge::tools {

class TypedLines {
 public:
  // For the caller to poll. Call read() when it is ready.
  pollfd event() const;
  void read();

  // Whether next() has something to give: a line, or the end of the input.
  bool is_ready() const { return ended_ || held_.find('\n') != std::string::npos; }

  // The next line, without its end; or nothing at the end of the input. On a terminal, more may follow that.
  std::optional<std::string> next();

 private:
  std::string held_;
  bool ended_ = false;
};

}  // namespace judge::tools
