#include "judge/cli/interrupt.hpp"

#include <pthread.h>

namespace judge::cli {

InterruptWatch::InterruptWatch() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals, number);
  pthread_sigmask(SIG_BLOCK, &signals, &before_);
  waiter_ = std::thread([this, signals] {
    int number = 0;
    sigwait(&signals, &number);
    source_.request_stop();
  });
}

InterruptWatch::~InterruptWatch() {
  const bool interrupted = source_.stop_requested();
  if (!interrupted) pthread_kill(waiter_.native_handle(), SIGHUP);
  waiter_.join();
  // After an interrupt the signals stay blocked, so that a second Ctrl-C cannot cut the clean-up short.
  if (!interrupted) pthread_sigmask(SIG_SETMASK, &before_, nullptr);
}

}  // namespace judge::cli
