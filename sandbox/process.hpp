// A program running in a sandbox, as its caller sees it: two pipes, and an outcome to come.
// A Process does nothing by itself. The caller polls its descriptors, and calls tick() about every kTick.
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
  ~Process();  // stops the program, if it still runs

  // Writes to the program's stdin without blocking, and returns how many bytes were taken. If its stdin is
  // closed, all the bytes are dropped and count as taken.
  std::size_t write(std::string_view bytes);
  void close_input() { input_.reset(); }
  bool has_unread_input() const;

  // Reads the program's stdout; call it once readable() is ready. Returns nothing at the end of the output.
  // Bytes past the output limit are dropped, and the program is stopped.
  std::string_view read(std::span<char> buffer);
  bool output_open() const { return static_cast<bool>(output_); }
  bool has_unread_output() const;
  void lift_output_limit() { limits_.output = UINT64_MAX; }

  // The events for the caller to poll. A descriptor that is closed, or no longer of interest, is negative.
  pollfd writable() const { return {input_.get(), POLLOUT, 0}; }
  pollfd readable() const { return {output_.get(), POLLIN, 0}; }
  pollfd ending() const { return {outcome_ ? -1 : socket_, POLLIN, 0}; }

  // Enforces the wall limit. The program is not charged for `excused`, nor for the time since the last tick
  // that the calling thread spent on other work or waiting for a core.
  void tick(Duration excused = {});

  // Gives the program a new wall limit, which counts from now. Its waiting counts from the last probe.
  void restart_clock(Duration wall);

  // What the program is doing now, or nothing if it has ended.
  std::optional<Activity> probe();

  bool ended() const { return outcome_.has_value(); }
  const Outcome& wait();
  const Outcome& stop(std::optional<Limit> breach = std::nullopt);

  // Closes the program's stdin and waits for it to end. `take` gets its output; `each_tick` may throw to stop
  // it.
  Outcome run_to_end(const std::function<void(std::string_view)>& take = {},
                     const std::function<void()>& each_tick = {});

 private:
  void record_outcome(wire::Message message);

  int socket_;
  Limits limits_;
  Fd input_;
  Fd output_;
  std::uint64_t output_bytes_ = 0;
  Clock::time_point started_ = Clock::now();
  Clock::time_point ticked_ = started_;
  std::optional<Duration> own_time_;  // the calling thread's running and waiting time, at the last tick
  Duration charged_{};
  Duration waited_{};
  Duration waited_at_probe_{};
  Duration waited_at_restart_{};
  Duration held_up_{};
  bool failed_ = false;
  std::optional<Outcome> outcome_;
};

// Says when a tick is due, and how long a poll may wait for it.
class Ticker {
 public:
  // Waits for an event or the next tick. True if the tick is due.
  bool wait(std::span<pollfd> events, Duration at_most = kTick);

  Clock::time_point now() const { return now_; }  // when the last wait ended
  Duration lap() const { return lap_; }           // the time between the ends of the last two waits

 private:
  Clock::time_point now_ = Clock::now();
  Clock::time_point due_ = now_ + kTick;
  Duration lap_{};
};

}  // namespace sandbox
