// Starts programs that the judge trusts, outside any sandbox: its launcher, and a toolchain's shim.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sandbox {

class TrustedProcess {
 public:
  // The new process has `descriptor` as its descriptor `target`, /dev/null for the rest of 0 to 2, and none
  // above those. Throws Error.
  TrustedProcess(const std::vector<std::string>& command, int descriptor, int target);
  TrustedProcess(const TrustedProcess&) = delete;
  TrustedProcess& operator=(const TrustedProcess&) = delete;
  ~TrustedProcess();  // kills it, unless it has been waited for

  // Its exit status, or nothing if it has not ended in time.
  std::optional<int> wait(std::chrono::milliseconds timeout);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// The start of what the command prints, if it exits 0 within ten seconds.
std::optional<std::string> trusted_output(const std::vector<std::string>& command);

}  // namespace sandbox
