// A program running in a sandbox, as its caller sees it: two pipes, and an outcome to come.
// It is passive. The caller polls its descriptors, and calls tick() about every kTick.
#pragma once

#include <poll.h>

#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "sandbox/wire.hpp"

namespace sandbox {

inline constexpr std::chrono::milliseconds kTick(20);

// The launcher's next message. Throws Error if that is a failure, or if the launcher has gone.
wire::Message expect_message(int socket);

class Process {
 public:
  Process(int socket, Job job);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();  // stops it, if it still runs

  // To its stdin; never blocks. Returns how much was taken. What a closed stdin cannot take counts as taken.
  std::size_t write(std::string_view bytes);
  void close_input() { input_.reset(); }
  bool has_unread_input() const;

  // From its stdout, once poll says so; empty at the end. Bytes past the output limit stop it, and are
  // dropped.
  std::string_view read(std::span<char> buffer);
  bool output_open() const { return static_cast<bool>(output_); }
  bool has_unread_output() const;
  void lift_output_limit() { limits_.output = UINT64_MAX; }

  // To poll. A descriptor that is closed, or no longer of interest, is negative.
  pollfd writable() const { return {input_.get(), POLLOUT, 0}; }
  pollfd readable() const { return {output_.get(), POLLIN, 0}; }
  pollfd ending() const { return {outcome_ ? -1 : socket_, POLLIN, 0}; }

  // Enforces the wall limit. The time that this thread spent on other work, or waiting for a core, since the
  // last tick is not the program's; nor is `excused`.
  void tick(Duration excused = {});

  // Nothing if it has ended.
  std::optional<Activity> probe();

  bool ended() const { return outcome_.has_value(); }
  const Outcome& wait();
  const Outcome& stop(std::optional<Limit> breach = std::nullopt);

  // For a program that needs no dialogue. `take` gets its output; `each_tick` may throw to stop it.
  Outcome run_to_end(const std::function<void(std::string_view)>& take = {},
                     const std::function<void()>& each_tick = {});

 private:
  void settle(wire::Message message);

  int socket_;
  Limits limits_;
  Fd input_;
  Fd output_;
  std::uint64_t output_bytes_ = 0;
  Clock::time_point started_ = Clock::now();
  Clock::time_point ticked_ = started_;
  std::optional<Duration> own_time_;  // this thread's, at the last tick
  Duration charged_{};
  Duration waited_{};
  bool failed_ = false;
  std::optional<Outcome> outcome_;
};

// Says when a tick is due, and how long a poll may wait for it.
class Ticker {
 public:
  // Waits for an event or the next tick. True if the tick is due.
  bool wait(std::span<pollfd> events, Duration at_most = kTick);

  Clock::time_point now() const { return now_; }  // when the last wait ended
  Duration lap() const { return lap_; }           // and how long after the one before

 private:
  Clock::time_point now_ = Clock::now();
  Clock::time_point due_ = now_ + kTick;
  Duration lap_{};
};

}  // namespace sandbox
