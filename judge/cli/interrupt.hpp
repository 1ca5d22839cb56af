// Turns Ctrl-C into a stop request, so that work unwinds and cleans up after itself.
#pragma once

#include <csignal>
#include <stop_token>
#include <thread>

namespace judge::cli {

// While an InterruptWatch exists, SIGINT, SIGTERM and SIGHUP request a stop. Create it before any thread.
class InterruptWatch {
 public:
  InterruptWatch();
  InterruptWatch(const InterruptWatch&) = delete;
  InterruptWatch& operator=(const InterruptWatch&) = delete;
  ~InterruptWatch();

  std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  sigset_t before_{};
  std::thread waiter_;
};

}  // namespace judge::cli
